/** What the tests of several modules share. Nothing that ships uses it. */
package dev.parallax.testing;
