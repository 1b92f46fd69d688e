/** Finds names and clues in a pasted error or log. It uses DNS values, and looks nothing up. */
package dev.parallax.core.explain;
