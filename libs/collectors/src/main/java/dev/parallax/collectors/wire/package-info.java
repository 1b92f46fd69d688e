/**
 * Sends DNS queries over UDP and TCP within a budget, and reads the replies. It may use core and dnsjava, and no other
 * collector.
 */
package dev.parallax.collectors.wire;
