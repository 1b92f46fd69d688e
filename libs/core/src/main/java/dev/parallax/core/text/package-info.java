/** Turns the bytes of a file or a request into text. It uses nothing else of Parallax. */
package dev.parallax.core.text;
