/** Reads requests strictly, and words their errors. It knows no route. */
package dev.parallax.diagnosis.http;
