/** The command {@code up}, which runs the packaged services as child processes. It may use the local fleet. */
package dev.parallax.cli.up;
