/** Puts questions to a vantage's resolvers. It may use {@code wire} and {@code endpoint}. */
package dev.parallax.collectors.lookup;
