package dev.parallax.channels.slack;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.Urls;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two methods of Slack's Web API that alerts use. Its failures come as HTTP 200 with an error code. */
final class SlackApi {
    private static final Set<String> PASSING_ERRORS = Set.of(
            "rate_limited", "ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout");
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z_]{1,60}");

    private final Receiver.SlackApp receiver;
    private final HttpPost http;

    /** Where a message is. Its {@code ts} looks like a number, and must not be rounded as one. */
    record Place(String channel, String ts) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Call(
            String channel,
            @Nullable String ts,
            @JsonProperty("thread_ts") @Nullable String thread,
            @JsonProperty("reply_broadcast") @Nullable Boolean broadcast,
            @JsonUnwrapped Payload payload) {}

    SlackApi(Receiver.SlackApp receiver, HttpPost http) {
        this.receiver = receiver;
        this.http = http;
    }

    /** The receipt is the new message's {@link Place}. */
    Attempt post(Payload payload) throws InterruptedException {
        return call("/chat.postMessage", new Call(receiver.channel(), null, null, null, payload));
    }

    Attempt reply(Place first, Payload payload, boolean alsoInChannel) throws InterruptedException {
        return call("/chat.postMessage", new Call(first.channel(), null, first.ts(), alsoInChannel, payload));
    }

    Attempt update(Place message, Payload payload) throws InterruptedException {
        return call("/chat.update", new Call(message.channel(), message.ts(), null, null, payload));
    }

    private Attempt call(String method, Call call) throws InterruptedException {
        return http.ask(
                Urls.endingIn(receiver.url(), method),
                Map.of("Authorization", "Bearer " + receiver.token().revealed()),
                Json.write(call),
                this::read);
    }

    private Attempt read(String body, Duration pause) {
        JsonNode answer;
        try {
            answer = Json.read(body, JsonNode.class);
        } catch (IllegalArgumentException e) {
            return new Attempt.RetryAfter(pause, "the answer is not that of Slack's API");
        }
        if (answer.path("ok").asBoolean()) {
            Place place = new Place(
                    answer.path("channel").asText(receiver.channel()),
                    answer.path("ts").asText(""));
            return new Attempt.Delivered(place.ts().isEmpty() ? null : Json.write(place));
        }
        String code = answer.path("error").asText();
        boolean safe = ERROR_CODE.matcher(code).matches()
                && !receiver.token().revealed().contains(code)
                && !receiver.url().revealed().contains(code);
        String reason = refusal(safe ? code : "an error");
        return PASSING_ERRORS.contains(code) ? new Attempt.RetryAfter(pause, reason) : new Attempt.Rejected(reason);
    }

    static String refusal(String code) {
        return "Slack answered " + code;
    }
}
