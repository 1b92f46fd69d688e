/**
 * What a rule is, and how rules' explanations become findings. It may use the evidence, and has no network, database
 * or clock.
 */
package dev.parallax.engine.rules;
