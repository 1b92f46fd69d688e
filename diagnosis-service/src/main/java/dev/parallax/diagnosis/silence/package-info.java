/** Checks and stores silences. It may use the stores and the catalogue. */
package dev.parallax.diagnosis.silence;
