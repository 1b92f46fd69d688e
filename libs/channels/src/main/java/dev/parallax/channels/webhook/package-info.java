/** Sends alerts as signed Standard Webhooks. It may use {@code send}. */
package dev.parallax.channels.webhook;
