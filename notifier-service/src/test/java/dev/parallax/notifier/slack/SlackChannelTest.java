package dev.parallax.notifier.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.json.Json;
import dev.parallax.notifier.Story;
import dev.parallax.notifier.channel.Channel;
import dev.parallax.notifier.channel.ChannelContract;
import dev.parallax.notifier.channel.HttpPost;
import dev.parallax.notifier.channel.PublicUrl;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SlackChannelTest extends ChannelContract {
    private static final PublicUrl PUBLIC_URL = PublicUrl.parse("https://parallax.example.com");

    @Override
    protected Channel channel(Secret url, HttpPost http) {
        return new SlackChannel(new Receiver.Slack("ops", url), http, PUBLIC_URL);
    }

    private JsonNode posted(IncidentEvent event) throws InterruptedException {
        channel(inbox.url(), http).send(Story.alert(event));
        return Iterables.getLast(inbox.posts()).json();
    }

    @Test
    void tellsWhatBrokeWhereWhyAndHowToFixIt() throws InterruptedException {
        Story story = new Story().ofNames(2140);

        JsonNode message = posted(story.opens());

        assertThat(message.path("text").asText())
                .isEqualTo(
                        "🔴 Critical: private-zone-only · corp.example.com · corp.example.com exists only in a private zone.");
        assertThat(message.path("unfurl_links").asBoolean(true)).isFalse();
        assertThat(message.path("blocks").toString())
                .contains(
                        "`corp.example.com` in `Z0A1B2C3`",
                        "*2140 names*",
                        "`n4.example.com`\\nand 2135 more",
                        "*1 vantage*\\n`public`",
                        "• The public zone answers NXDOMAIN.",
                        "run `dig db.corp.example.com`.",
                        "<https://parallax.example.com/api/v1/incidents/" + story.id() + "|");
    }

    @Test
    void namesTheIncidentWithoutALinkWhenThereIsNoPublicUrl() {
        assertThat(Json.write(new SlackMessage(alert, null).payload()))
                .contains("incident " + alert.incident().id())
                .doesNotContain("/api/v1");
    }

    @Test
    void saysThatTheSeverityChanged() throws InterruptedException {
        assertThat(posted(new Story().becomes(Severity.WARNING)).path("text").asText())
                .contains("Now warning: private-zone-only");
    }

    @Test
    void saysHowLongARecoveredIncidentLasted() throws InterruptedException {
        assertThat(posted(new Story().recovers()).toString())
                .contains("Resolved: private-zone-only", "Recovered after 12 min 34 s.")
                .doesNotContain("*Fix*");
    }

    @ParameterizedTest
    @CsvSource({"REMOVED, no longer watched", "SUPERSEDED, incidents/00000000-0000-4000-8000-000000000002"})
    void neverCallsAnIncidentFixedThatWasNot(Incident.Resolution resolution, String explanation)
            throws InterruptedException {
        assertThat(posted(new Story().ends(resolution)).toString())
                .contains("private-zone-only", "Closed after 12 min 34 s", explanation)
                .doesNotContainIgnoringCase("resolved", "recovered", "fixed", "🟢");
    }

    static Stream<String> awkwardTexts() {
        return Stream.of(
                "",
                " ",
                "<!channel> <@U1> <https://evil.example|x> @here",
                "&".repeat(5000),
                "🔥".repeat(5000),
                "`<".repeat(3000),
                "*_ ".repeat(3000),
                "a\n```b\0",
                "x".repeat(297));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("awkwardTexts")
    void keepsBlockKitsLimitsAndEscapesWhateverTheIncidentHolds(String text) throws InterruptedException {
        Story story = new Story().fullOf(text);
        for (IncidentEvent event : List.of(story.opens(), story.ends(Incident.Resolution.SUPERSEDED))) {
            JsonNode message = posted(event);

            assertFits(message, 4000);
            assertThat(message.path("blocks").size()).isBetween(3, 50);
            for (JsonNode block : message.path("blocks")) {
                if (block.has("text")) {
                    assertFits(block.path("text"), block.path("type").asText().equals("header") ? 150 : 3000);
                }
                block.path("fields").forEach(field -> assertFits(field, 2000));
                block.path("elements").forEach(element -> assertFits(element, 3000));
            }
        }
    }

    private static void assertFits(JsonNode holder, int limit) {
        String text = holder.path("text").asText();
        assertThat(text).hasSizeBetween(1, limit);
        assertThat(text.replaceAll("<(https://parallax\\.example\\.com/|!date\\^)[^<>]*>|&(amp|lt|gt);", ""))
                .doesNotContain("<", ">", "&", "?", "\0");
        if (holder.path("type").asText().equals("mrkdwn")) {
            assertThat(holder.path("verbatim").asBoolean()).isTrue();
            assertThat(CharMatcher.is('`').countIn(text)).isEven();
        }
    }
}
