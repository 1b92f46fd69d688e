/**
 * The latest fact of each key, and the list of what is watched. It may use core, {@code text} and {@code clouds}, and
 * no other evidence.
 */
package dev.parallax.engine.evidence.facts;
