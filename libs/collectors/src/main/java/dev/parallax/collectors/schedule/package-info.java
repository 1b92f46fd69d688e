/**
 * Spreads lookups over their interval, and decides which results are published. It may use {@code lookup} and
 * {@code wire}.
 */
package dev.parallax.collectors.schedule;
