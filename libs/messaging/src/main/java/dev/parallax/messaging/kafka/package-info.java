/** Creates topics, publishes and decodes events, and notices Kafka's outages. It may use the rest of messaging. */
package dev.parallax.messaging.kafka;
