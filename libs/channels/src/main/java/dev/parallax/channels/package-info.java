/** The list of receivers' channels. It may use each of them. */
package dev.parallax.channels;
