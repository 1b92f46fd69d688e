/** The command {@code test-alert}. It may use the channels. */
package dev.parallax.cli.alert;
