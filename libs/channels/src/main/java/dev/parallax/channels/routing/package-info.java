/** Decides which receivers hear of an incident. It uses only core. */
package dev.parallax.channels.routing;
