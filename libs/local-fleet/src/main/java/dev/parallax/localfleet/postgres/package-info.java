/** Runs PostgreSQL on loopback, from the machine's own programs or bundled ones. It may use {@code process}. */
package dev.parallax.localfleet.postgres;
