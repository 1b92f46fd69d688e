/** What is known of each name at each vantage, and the symptoms in it. It may use {@code facts} and {@code cluster}. */
package dev.parallax.engine.evidence.name;
