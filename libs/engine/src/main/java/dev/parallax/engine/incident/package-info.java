/**
 * The life of incidents, one round of judging at a time. It may use the rest of the engine, and leaves storing and
 * publishing to its caller.
 */
package dev.parallax.engine.incident;
