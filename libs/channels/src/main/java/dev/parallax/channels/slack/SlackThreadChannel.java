package dev.parallax.channels.slack;

import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.PublicUrl;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.incident.Severity;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each incident a Slack thread, whose first message shows how it stands and whose replies tell its history. */
public final class SlackThreadChannel implements Channel.Digesting {
    private static final Set<Attempt> THREAD_IS_GONE = Set.of(
            new Attempt.Rejected(SlackApi.refusal("message_not_found")),
            new Attempt.Rejected(SlackApi.refusal("channel_not_found")),
            new Attempt.Rejected(SlackApi.refusal("is_inactive")));

    private final SlackApi api;
    private final SlackApi apiForTwoCalls;
    private final Links links;

    public SlackThreadChannel(Receiver.SlackApp receiver, HttpPost http, @Nullable PublicUrl publicUrl) {
        this.api = new SlackApi(receiver, http);
        this.apiForTwoCalls = new SlackApi(receiver, http.inHalfTheTime());
        this.links = new Links(publicUrl);
    }

    @Override
    public Attempt send(Alert alert) throws InterruptedException {
        Payload news = new SlackMessage(alert, links).payload();
        Payload state = alert.closes() ? news : new SlackMessage(alert.as(Alert.Kind.OPENED), links).payload();
        SlackApi.Place first = alert.receiptAs(SlackApi.Place.class).orElse(null);
        if (first == null) {
            return api.post(state);
        }
        // The edit goes first, because it alone is safe to repeat when the other call fails.
        Attempt edit = apiForTwoCalls.update(first, state);
        if (edit instanceof Attempt.RetryAfter) {
            return edit;
        }
        if (THREAD_IS_GONE.contains(edit)) {
            return apiForTwoCalls.post(state);
        }
        // A workspace may forbid edits. The channel must then see the reply, or it would show a stale state.
        Attempt reply = apiForTwoCalls.reply(first, news, edit instanceof Attempt.Rejected || callsForAttention(alert));
        return reply instanceof Attempt.Delivered ? new Attempt.Delivered() : reply;
    }

    private static boolean callsForAttention(Alert alert) {
        return switch (alert.kind()) {
            case OPENED, REMINDER -> true;
            case UPDATED -> alert.incident().severity() == Severity.CRITICAL;
            case ACKNOWLEDGED, RESOLVED -> false;
        };
    }

    /** A digest is no incident's first message, so it leaves no receipt. */
    @Override
    public Attempt sendDigest(List<Alert> alerts) throws InterruptedException {
        Attempt attempt = api.post(new SlackDigest(alerts, links).payload());
        return attempt instanceof Attempt.Delivered ? new Attempt.Delivered() : attempt;
    }

    /** {@code chat.update} takes about 50 calls a minute. */
    @Override
    public Duration pace() {
        return Duration.ofMillis(1200);
    }

    @Override
    public boolean takes(Alert.Kind kind) {
        return true;
    }
}
