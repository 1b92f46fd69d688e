/** Visits the service behind a name, at the address that a vantage resolved. It may use {@code wire}. */
package dev.parallax.collectors.endpoint;
