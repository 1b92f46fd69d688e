/**
 * How each cloud's DNS behaves, and its commands, behind one interface. It may use core and {@code text}, and calls no
 * API.
 */
package dev.parallax.engine.clouds;
