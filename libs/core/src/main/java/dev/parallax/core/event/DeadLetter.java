package dev.parallax.core.event;

/**
 * A record that a service could not read, and where it stood.
 *
 * @param value its first characters
 */
public record DeadLetter(String topic, int partition, long offset, String reason, String value) {}
