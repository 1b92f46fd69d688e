/** Decides who may use the pages and the API. It may use {@code http} and messaging. */
package dev.parallax.diagnosis.access;
