/**
 * Rules on the limits of Parallax itself: a silent probe, and a failure that nothing explains. They may use the
 * evidence, {@code text} and {@code clouds}, and no other family of rules.
 */
package dev.parallax.engine.rules.parallax;
