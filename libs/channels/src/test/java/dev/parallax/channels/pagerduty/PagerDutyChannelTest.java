package dev.parallax.channels.pagerduty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.ChannelContract;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.PublicUrl;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Severity;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PagerDutyChannelTest extends ChannelContract {
    private static final String KEY = "0123456789abcdef0123456789abcdef";

    @Override
    protected Channel channel(Secret url, HttpPost http) {
        return new PagerDutyChannel(
                new Receiver.PagerDuty("pager", new Secret(KEY), url),
                http,
                PublicUrl.parse("https://parallax.example.com"));
    }

    @Test
    void triggersAcknowledgesAndResolvesUnderOneKey() throws InterruptedException {
        IncidentStory story = new IncidentStory();
        for (IncidentEvent event : List.of(
                story.opens(Severity.WARNING),
                story.becomes(Severity.CRITICAL),
                story.isAcknowledged("kim"),
                story.recovers(),
                story.reopens())) {
            JsonNode posted = sent(event).json();
            assertThat(posted.path("routing_key").asText()).isEqualTo(KEY);
            assertThat(posted.path("dedup_key").asText()).isEqualTo(story.id().toString());
        }

        assertThat(inbox.posts())
                .map(post -> post.json().path("event_action").asText())
                .containsExactly("trigger", "trigger", "acknowledge", "resolve", "trigger");
        JsonNode payload = inbox.posts().get(0).json().path("payload");
        assertThat(payload.path("summary").asText())
                .isEqualTo(
                        "private-zone-only · corp.example.com in Z0A1B2C3 at public · corp.example.com exists only in a private zone.");
        assertThat(payload.path("source").asText()).isEqualTo("corp.example.com");
        assertThat(payload.path("severity").asText()).isEqualTo("warning");
        assertThat(payload.at("/custom_details/fix/0").asText()).startsWith("Add the record");
    }

    @Test
    void addsTheRouteToTheUrlOfAServer() throws InterruptedException {
        channel(new Secret(inbox.url().revealed().replace(Inbox.TOKEN, "")), http)
                .send(alert);
        send();

        assertThat(inbox.posts()).map(Inbox.Post::path).containsExactly("/v2/enqueue", "/" + Inbox.TOKEN);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("awkwardTexts")
    void keepsPagerDutysLimits(String text) throws InterruptedException {
        Inbox.Post post = sent(new IncidentStory().fullOf(text).opens());

        assertThat(post.body().getBytes(UTF_8)).hasSizeLessThan(512_000);
        assertThat(post.json().at("/payload/summary").asText().getBytes(UTF_8)).hasSizeBetween(1, 1024);
        assertThat(post.json().at("/payload/source").asText()).isNotBlank().doesNotContain("?");
    }
}
