/** Sends alerts to Alertmanager. It may use {@code send}. */
package dev.parallax.channels.alertmanager;
