/**
 * Reads Route 53, VPCs, Resolver rules and load balancers. It may use {@code provider}, {@code wire} and the AWS SDK.
 */
package dev.parallax.collectors.aws;
