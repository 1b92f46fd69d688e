/** Starts, restarts and ends child processes. It knows none of the programs that it runs. */
package dev.parallax.localfleet.process;
