/** What is watched, from where, and what it should answer. It uses DNS values. */
package dev.parallax.core.watch;
