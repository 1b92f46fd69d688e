/**
 * Makes one fault of many alike, for incidents and for the text report. It may use the evidence and the rules, and knows
 * of incidents only what its caller says.
 */
package dev.parallax.engine.folding;
