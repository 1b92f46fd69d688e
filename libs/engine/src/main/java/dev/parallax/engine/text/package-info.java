/** The phrases that findings share, and commands that are safe to paste into a shell. It uses only core. */
package dev.parallax.engine.text;
