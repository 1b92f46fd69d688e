/**
 * Runs the engine's rounds on the replica that holds the lease, and commits their decisions. It may use the stores and
 * messaging.
 */
package dev.parallax.diagnosis.judge;
