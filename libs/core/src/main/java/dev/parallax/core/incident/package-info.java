/** Findings and incidents as users get them. They are released formats, built from DNS values. */
package dev.parallax.core.incident;
