/** The Kafka topics and the events on them. Events are released formats, built from the rest of core. */
package dev.parallax.core.event;
