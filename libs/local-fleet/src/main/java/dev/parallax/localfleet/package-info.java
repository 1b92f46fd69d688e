/** Finds the servers and services that the build made. It uses no other part of Parallax. */
package dev.parallax.localfleet;
