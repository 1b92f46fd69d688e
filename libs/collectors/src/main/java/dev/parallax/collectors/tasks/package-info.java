/** Turns tasks into facts, and is the way in for the probe and for {@code check}. It may use every other collector. */
package dev.parallax.collectors.tasks;
