/** What a cluster's API shows of its DNS, its controllers and its objects. It may use {@code facts}. */
package dev.parallax.engine.evidence.cluster;
