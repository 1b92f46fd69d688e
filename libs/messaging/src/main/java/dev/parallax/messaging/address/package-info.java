/**
 * Keeps the last good addresses of Kafka, PostgreSQL and receivers, for when DNS is down. It may use {@code settings}
 * and {@code worker}.
 */
package dev.parallax.messaging.address;
