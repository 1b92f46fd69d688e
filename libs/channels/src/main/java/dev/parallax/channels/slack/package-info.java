/** Words alerts for Slack, and sends them to a webhook or a thread. It may use {@code send}. */
package dev.parallax.channels.slack;
