/** Runs one Kafka broker on loopback. It may use {@code process}. */
package dev.parallax.localfleet.kafka;
