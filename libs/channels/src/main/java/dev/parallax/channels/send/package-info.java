/** What a channel is: one attempt to send one alert. It uses core, and knows no single receiver. */
package dev.parallax.channels.send;
