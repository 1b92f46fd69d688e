package dev.parallax.core.config;

import org.jspecify.annotations.Nullable;

/** Where alerts go. A receiver's URL is itself a credential. */
public sealed interface Receiver {
    String name();

    /** A Slack incoming webhook. */
    record Slack(String name, Secret url) implements Receiver {}

    /**
     * A Standard Webhooks endpoint.
     *
     * @param secret base64, after an optional "whsec_"
     */
    record Webhook(String name, Secret url, @Nullable Secret secret) implements Receiver {}
}
