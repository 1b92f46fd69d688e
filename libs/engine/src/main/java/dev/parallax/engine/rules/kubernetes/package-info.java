/**
 * Rules on a cluster's DNS, its Services and the controllers that publish its names. They may use the evidence,
 * {@code text} and {@code clouds}, and no other family of rules.
 */
package dev.parallax.engine.rules.kubernetes;
