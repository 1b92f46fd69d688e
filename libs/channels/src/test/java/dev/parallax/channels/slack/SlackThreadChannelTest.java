package dev.parallax.channels.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.ChannelContract;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Severity;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlackThreadChannelTest extends ChannelContract {
    private static final String TS = "1767225600.000100";
    private static final String TOKEN = "xoxb-some_words";

    private final IncidentStory story = new IncidentStory();

    @Override
    protected Channel channel(Secret url, HttpPost http) {
        return new SlackThreadChannel(new Receiver.SlackApp("ops", new Secret(TOKEN), "#dns", url), http, null);
    }

    @Override
    protected Inbox.Reply acceptance(int status) {
        return Inbox.slackOk(TS);
    }

    @Override
    protected Class<? extends Attempt> withoutABody() {
        return Attempt.RetryAfter.class;
    }

    private static Inbox.Reply error(String code) {
        return Inbox.text(200, "{\"ok\": false, \"error\": \"" + code + "\"}");
    }

    /** Opens the incident, and then sends the event with the given replies to its calls. */
    private Attempt follow(IncidentEvent event, Inbox.Reply... replies) throws InterruptedException {
        inbox.once(Inbox.slackOk(TS));
        String receipt = ((Attempt.Delivered) send()).receipt();
        Stream.of(replies).forEach(inbox::once);
        inbox.always(Inbox.slackOk("1767225999.000200"));
        return channel(inbox.url(), http).send(alert(event).withReceipt(receipt));
    }

    private List<String> calls() {
        return inbox.posts().stream()
                .map(post -> String.join(
                        " ",
                        post.path().substring(Inbox.TOKEN.length() + 2),
                        post.json().path("channel").asText(),
                        post.json().path("ts").asText("-"),
                        post.json().path("thread_ts").asText("-"),
                        post.json().path("reply_broadcast").asText("-")))
                .toList();
    }

    @Test
    void editsTheFirstMessageAndRepliesInItsThread() throws InterruptedException {
        assertThat(follow(story.isAcknowledged("kim"))).isEqualTo(new Attempt.Delivered(null));

        assertThat(calls())
                .containsExactly(
                        "chat.postMessage #dns - - -",
                        "chat.update C0123 " + TS + " - -",
                        "chat.postMessage C0123 - " + TS + " false");
        assertThat(inbox.posts().get(0).headers().getFirst("Authorization")).isEqualTo("Bearer " + TOKEN);
        assertThat(inbox.posts().get(1).body()).contains("Critical: private-zone-only", "Acknowledged by kim", "*Fix*");
        assertThat(inbox.posts().get(2).body()).contains("Acknowledged by kim").doesNotContain("*Fix*");
    }

    @Test
    void showsTheEndInTheFirstMessage() throws InterruptedException {
        follow(story.recovers());

        assertThat(inbox.posts().get(1).json().path("text").asText()).startsWith("🟢 Resolved");
    }

    @Test
    void showsAReopeningInTheChannelToo() throws InterruptedException {
        follow(story.reopens());

        assertThat(inbox.posts().get(1).json().path("text").asText()).startsWith("🔴 Critical (flapping)");
        assertThat(calls()).endsWith("chat.postMessage C0123 - " + TS + " true");
    }

    @Test
    void startsANewThreadWhenTheFirstMessageWasDeleted() throws InterruptedException {
        Attempt attempt = follow(story.becomes(Severity.WARNING), error("message_not_found"));

        assertThat(calls()).endsWith("chat.postMessage #dns - - -");
        assertThat(((Attempt.Delivered) attempt).receipt()).contains("1767225999.000200");
    }

    @Test
    void showsTheReplyInTheChannelWhenEditsAreForbidden() throws InterruptedException {
        follow(story.recovers(), error("edit_window_closed"));

        assertThat(calls()).endsWith("chat.postMessage C0123 - " + TS + " true");
    }

    @Test
    void postsNoReplyThatARetryWouldRepeat() throws InterruptedException {
        assertThat(follow(story.recovers(), error("rate_limited")))
                .isEqualTo(new Attempt.RetryAfter(Duration.ZERO, "Slack answered rate_limited"));
        assertThat(inbox.posts()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"not_in_channel, not_in_channel", "some_words, an error", "see https://x.example, an error"})
    void reportsARefusalThatComesAsHttp200(String code, String shown) throws InterruptedException {
        inbox.always(error(code));

        assertThat(send()).isEqualTo(new Attempt.Rejected("Slack answered " + shown));
    }
}
