/** The command {@code demo}: a fleet that watches a simulated company. It may use {@code up} and the simulator. */
package dev.parallax.cli.demo;
