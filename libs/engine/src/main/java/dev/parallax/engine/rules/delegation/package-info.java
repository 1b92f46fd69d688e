/**
 * Rules on registrations, delegations and name servers. They may use the evidence, {@code text} and {@code clouds},
 * and no other family of rules.
 */
package dev.parallax.engine.rules.delegation;
