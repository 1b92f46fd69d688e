/** Opens a service's configuration file and its Kafka settings. It may use core and Quarkus. */
package dev.parallax.messaging.settings;
