/** Stand-ins for the APIs that only tests need. They build on the simulator. */
package dev.parallax.testing.cloud;
