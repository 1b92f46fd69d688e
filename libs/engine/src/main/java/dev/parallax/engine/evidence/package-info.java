/**
 * Says what each name is seen through, and what could not be seen. It may use its sub-packages, which build on each
 * other in the order facts, cluster, name, zone, cloud.
 */
package dev.parallax.engine.evidence;
