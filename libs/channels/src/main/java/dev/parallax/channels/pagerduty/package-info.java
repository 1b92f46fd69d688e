/** Sends alerts to PagerDuty. It may use {@code send}. */
package dev.parallax.channels.pagerduty;
