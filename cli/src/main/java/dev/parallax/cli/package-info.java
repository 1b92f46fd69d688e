/** The command line's entry point. It may use each command, and no service. */
package dev.parallax.cli;
