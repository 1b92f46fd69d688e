/** Real Kafka and PostgreSQL for tests. They come from Testcontainers or the local fleet. */
package dev.parallax.testing.servers;
