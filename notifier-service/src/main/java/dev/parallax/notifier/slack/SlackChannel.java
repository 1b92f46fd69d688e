package dev.parallax.notifier.slack;

import dev.parallax.core.config.Receiver;
import dev.parallax.core.json.Json;
import dev.parallax.notifier.channel.Alert;
import dev.parallax.notifier.channel.Attempt;
import dev.parallax.notifier.channel.Channel;
import dev.parallax.notifier.channel.HttpPost;
import dev.parallax.notifier.channel.PublicUrl;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends alerts to a Slack incoming webhook. */
public final class SlackChannel implements Channel {
    private final Receiver.Slack receiver;
    private final HttpPost http;
    private final @Nullable PublicUrl publicUrl;

    public SlackChannel(Receiver.Slack receiver, HttpPost http, @Nullable PublicUrl publicUrl) {
        this.receiver = receiver;
        this.http = http;
        this.publicUrl = publicUrl;
    }

    @Override
    public Attempt send(Alert alert) throws InterruptedException {
        return http.send(receiver.url(), Map.of(), Json.write(new SlackMessage(alert, publicUrl).payload()));
    }

    /** Slack's rate limit for one webhook. */
    @Override
    public Duration pace() {
        return Duration.ofSeconds(1);
    }
}
