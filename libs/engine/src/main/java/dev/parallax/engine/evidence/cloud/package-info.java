/**
 * What providers know beyond records: networks, forwarding, load balancers and registrations. It may use {@code zone},
 * {@code name} and {@code facts}.
 */
package dev.parallax.engine.evidence.cloud;
