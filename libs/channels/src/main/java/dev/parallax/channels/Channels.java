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
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The channel for each type of receiver. It lasts as long as the receiver's settings. */
public final class Channels implements Function<Receiver, Channel> {
    private static final int MOST_KEPT = 1000;

    private final HttpPost http = new HttpPost(Channel.TIME_LIMIT);
    private final LoadingCache<Receiver, Channel> made =
            CacheBuilder.newBuilder().maximumSize(MOST_KEPT).build(CacheLoader.from(this::make));
    private final List<Factory<?>> factories;

    private record Factory<R extends Receiver>(Class<R> type, Function<R, Channel> constructor) {
        Channel make(Receiver receiver) {
            return constructor.apply(type.cast(receiver));
        }
    }

    public Channels(@Nullable PublicUrl publicUrl, InstantSource clock) {
        factories = List.of(
                new Factory<>(Receiver.Slack.class, to -> new SlackChannel(to, http, publicUrl)),
                new Factory<>(Receiver.SlackApp.class, to -> new SlackThreadChannel(to, http, publicUrl)),
                new Factory<>(Receiver.PagerDuty.class, to -> new PagerDutyChannel(to, http, publicUrl)),
                new Factory<>(Receiver.Alertmanager.class, to -> new AlertmanagerChannel(to, http, publicUrl, clock)),
                new Factory<>(Receiver.Webhook.class, to -> new WebhookChannel(to, http, clock)));
    }

    @Override
    public Channel apply(Receiver receiver) {
        return made.getUnchecked(receiver);
    }

    private Channel make(Receiver receiver) {
        return factories.stream()
                .filter(factory -> factory.type().isInstance(receiver))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No channel is listed for " + receiver.getClass().getName()))
                .make(receiver);
    }

    List<Class<?>> receiverTypes() {
        return factories.stream().<Class<?>>map(Factory::type).toList();
    }
}
