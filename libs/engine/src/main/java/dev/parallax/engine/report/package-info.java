/** The result of a single check, and its saved evidence. It may use the evidence and the catalogue. */
package dev.parallax.engine.report;
