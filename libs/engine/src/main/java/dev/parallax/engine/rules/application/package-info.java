/**
 * Rules on what a stub resolver makes of a name: search paths and AAAA lookups. They may use the evidence,
 * {@code text} and {@code clouds}, and no other family of rules.
 */
package dev.parallax.engine.rules.application;
