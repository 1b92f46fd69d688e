/**
 * Decides what to look at next, and which names a round judges. It may use the evidence and the rules, and sends
 * nothing itself.
 */
package dev.parallax.engine.inquiry;
