/**
 * The notifier service: it connects delivery to Kafka and to Quarkus. It may use {@code delivery}, the channels and
 * messaging.
 */
package dev.parallax.notifier;
