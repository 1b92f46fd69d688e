package dev.parallax.core.config;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where alerts go. A receiver's URL is itself a credential. */
public sealed interface Receiver {
    String name();

    /** Whose addresses the notifier needs in order to reach it. */
    List<String> hosts();

    private static List<String> hostOf(Secret url) {
        return Stream.ofNullable(URI.create(url.revealed()).getHost()).toList();
    }

    /** A Slack incoming webhook. */
    record Slack(String name, Secret url) implements Receiver {
        @Override
        public List<String> hosts() {
            return hostOf(url);
        }
    }

    /**
     * A Standard Webhooks endpoint.
     *
     * @param secret base64, after an optional "whsec_"
     */
    record Webhook(String name, Secret url, @Nullable Secret secret) implements Receiver {
        @Override
        public List<String> hosts() {
            return hostOf(url);
        }
    }
}
