/** Lays out the drawing of an incident's resolution path. It may use the stores and the catalogue. */
package dev.parallax.diagnosis.web.path;
