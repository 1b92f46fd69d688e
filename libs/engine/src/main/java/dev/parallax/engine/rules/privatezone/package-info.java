/**
 * Rules on private zones and the networks that should ask them. They may use the evidence, {@code text} and
 * {@code clouds}, and no other family of rules.
 */
package dev.parallax.engine.rules.privatezone;
