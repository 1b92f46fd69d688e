/** Reads domains' registrations over RDAP. It may use {@code provider}. */
package dev.parallax.collectors.rdap;
