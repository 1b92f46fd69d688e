/** The command {@code check}, and its report. It runs the collectors and the engine in one process. */
package dev.parallax.cli.check;
