/**
 * A small private internet on loopback sockets, for the demo and the tests. It uses dnsjava, and no other part of
 * Parallax.
 */
package dev.parallax.simulator.dns;
