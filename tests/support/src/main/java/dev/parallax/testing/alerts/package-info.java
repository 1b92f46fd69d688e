/** A receiver on loopback, and incidents to send to it. They use core. */
package dev.parallax.testing.alerts;
