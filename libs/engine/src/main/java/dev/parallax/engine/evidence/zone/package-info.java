/**
 * The public zones that names pass through, and the servers that they should have. It may use {@code name} and
 * {@code facts}.
 */
package dev.parallax.engine.evidence.zone;
