/**
 * Rules on DS records and signatures. They may use the evidence, {@code text} and {@code clouds}, and no other family
 * of rules.
 */
package dev.parallax.engine.rules.dnssec;
