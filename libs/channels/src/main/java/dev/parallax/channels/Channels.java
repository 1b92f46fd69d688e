package dev.parallax.channels;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.parallax.channels.alertmanager.AlertmanagerChannel;
import dev.parallax.channels.pagerduty.PagerDutyChannel;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.PublicUrl;
import dev.parallax.channels.slack.SlackChannel;
import dev.parallax.channels.slack.SlackThreadChannel;
import dev.parallax.channels.webhook.WebhookChannel;
import dev.parallax.core.config.Receiver;
import java.time.InstantSource;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The channel for each type of receiver. It lasts as long as the receiver's settings. */
public final class Channels implements Function<Receiver, Channel> {
    private static final int MOST_KEPT = 1000;

    private final HttpPost http = new HttpPost(Channel.TIME_LIMIT);
    private final LoadingCache<Receiver, Channel> made =
            CacheBuilder.newBuilder().maximumSize(MOST_KEPT).build(CacheLoader.from(this::make));
    private final @Nullable PublicUrl publicUrl;
    private final InstantSource clock;

    public Channels(@Nullable PublicUrl publicUrl, InstantSource clock) {
        this.publicUrl = publicUrl;
        this.clock = clock;
    }

    @Override
    public Channel apply(Receiver receiver) {
        return made.getUnchecked(receiver);
    }

    private Channel make(Receiver receiver) {
        if (receiver instanceof Receiver.Slack slack) {
            return new SlackChannel(slack, http, publicUrl);
        }
        if (receiver instanceof Receiver.SlackApp app) {
            return new SlackThreadChannel(app, http, publicUrl);
        }
        if (receiver instanceof Receiver.PagerDuty pagerDuty) {
            return new PagerDutyChannel(pagerDuty, http, publicUrl);
        }
        if (receiver instanceof Receiver.Alertmanager alertmanager) {
            return new AlertmanagerChannel(alertmanager, http, publicUrl, clock);
        }
        return new WebhookChannel((Receiver.Webhook) receiver, http, clock);
    }
}
