/**
 * Watches a cluster's DNS, its controllers and the names that its objects want. It may use {@code wire} and fabric8's
 * client, and changes nothing in the cluster.
 */
package dev.parallax.collectors.kubernetes;
