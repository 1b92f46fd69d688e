package dev.parallax.notifier;

import dev.parallax.core.config.Receiver;
import dev.parallax.notifier.channel.Channel;
import dev.parallax.notifier.channel.HttpPost;
import dev.parallax.notifier.channel.PublicUrl;
import dev.parallax.notifier.slack.SlackChannel;
import dev.parallax.notifier.webhook.WebhookChannel;
import java.time.InstantSource;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The channel for each type of receiver. */
public final class Channels implements Function<Receiver, Channel> {
    private final HttpPost http = new HttpPost(Channel.TIME_LIMIT);
    private final @Nullable PublicUrl publicUrl;
    private final InstantSource clock;

    public Channels(@Nullable PublicUrl publicUrl, InstantSource clock) {
        this.publicUrl = publicUrl;
        this.clock = clock;
    }

    @Override
    public Channel apply(Receiver receiver) {
        if (receiver instanceof Receiver.Slack slack) {
            return new SlackChannel(slack, http, publicUrl);
        }
        return new WebhookChannel((Receiver.Webhook) receiver, http, clock);
    }
}
