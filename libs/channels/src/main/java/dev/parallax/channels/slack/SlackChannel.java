package dev.parallax.channels.slack;

import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.PublicUrl;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends alerts to a Slack incoming webhook. */
public final class SlackChannel implements Channel.Digesting {
    private final Receiver.Slack receiver;
    private final HttpPost http;
    private final Links links;

    public SlackChannel(Receiver.Slack receiver, HttpPost http, @Nullable PublicUrl publicUrl) {
        this.receiver = receiver;
        this.http = http;
        this.links = new Links(publicUrl);
    }

    @Override
    public Attempt send(Alert alert) throws InterruptedException {
        return post(new SlackMessage(alert, links).payload());
    }

    @Override
    public Attempt sendDigest(List<Alert> alerts) throws InterruptedException {
        return post(new SlackDigest(alerts, links).payload());
    }

    private Attempt post(Payload payload) throws InterruptedException {
        return http.send(receiver.url(), Map.of(), Json.write(payload));
    }

    /** Slack's rate limit for one webhook. */
    @Override
    public Duration pace() {
        return Duration.ofSeconds(1);
    }

    @Override
    public boolean takes(Alert.Kind kind) {
        return kind != Alert.Kind.ACKNOWLEDGED;
    }
}
