package dev.parallax.core.fact;

import org.jspecify.annotations.Nullable;

/**
 * The two switches that a VPC needs for its private zones.
 *
 * @param switches null if the account has no such VPC
 */
public record VpcAttributes(
        String provider,
        String network,
        @Nullable Switches switches,
        @Nullable String failure) implements ProviderFact {
    public record Switches(String region, boolean enableDnsSupport, boolean enableDnsHostnames) {}

    public static String key(String provider, String network) {
        return "vpc-attributes " + provider + " " + network;
    }

    @Override
    public String key() {
        return key(provider, network);
    }
}
