/**
 * Stand-ins for AWS's and Kubernetes's APIs on loopback ports, for the demo and the tests. They may use the simulated
 * DNS world.
 */
package dev.parallax.simulator.cloud;
