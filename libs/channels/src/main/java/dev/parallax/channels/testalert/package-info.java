/** A made-up incident that tries a receiver. It may use {@code send}, and stores nothing. */
package dev.parallax.channels.testalert;
