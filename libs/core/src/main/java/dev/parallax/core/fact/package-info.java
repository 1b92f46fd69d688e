/** What probes saw, as small records with keys. Facts are released formats, built from DNS values and targets. */
package dev.parallax.core.fact;
