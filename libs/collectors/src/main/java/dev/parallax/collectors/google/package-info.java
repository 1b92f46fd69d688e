/** Reads Cloud DNS's zones and server policies. It may use {@code provider}, {@code wire} and Google's client. */
package dev.parallax.collectors.google;
