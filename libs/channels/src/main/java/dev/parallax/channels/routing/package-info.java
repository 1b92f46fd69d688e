/** Decides which receivers recordLiveness of an incident. It uses only core. */
package dev.parallax.channels.routing;
