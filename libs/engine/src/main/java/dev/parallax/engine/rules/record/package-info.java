/**
 * Rules on records that are missing, wrong or lead nowhere. They may use the evidence, {@code text} and
 * {@code clouds}, and no other family of rules.
 */
package dev.parallax.engine.rules.record;
