/** The option {@code --config}, and the command {@code validate}. They may use core and the catalogue. */
package dev.parallax.cli.config;
