/** The one JSON form of Parallax's records. It may use Jackson and the values that it writes. */
package dev.parallax.core.json;
