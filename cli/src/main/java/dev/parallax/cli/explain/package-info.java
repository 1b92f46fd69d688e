/** The command {@code explain}: a check of the names in a pasted error. It may use {@code check}. */
package dev.parallax.cli.explain;
