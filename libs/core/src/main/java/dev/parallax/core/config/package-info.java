/** Reads and checks the configuration file, and the other files that users write. It may use the rest of core. */
package dev.parallax.core.config;
