/** Walks from the root servers to a name's own servers, and verifies DNSSEC on the way. It may use {@code wire}. */
package dev.parallax.collectors.trace;
