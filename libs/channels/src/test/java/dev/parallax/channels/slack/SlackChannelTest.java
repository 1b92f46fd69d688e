package dev.parallax.channels.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.ChannelContract;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.channels.send.PublicUrl;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.json.Json;
import dev.parallax.testing.alerts.IncidentStory;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
        channel(inbox.url(), http).send(alert(event));
        return Iterables.getLast(inbox.posts()).json();
    }

    @Test
    void tellsWhatBrokeWhereWhyAndHowToFixIt() throws InterruptedException {
        IncidentStory story = new IncidentStory().ofNames(2140);

        JsonNode message = posted(story.opens());

        assertThat(message.path("text").asText())
                .isEqualTo(
                        "🔴 Critical: private-zone-only in Z0A1B2C3 at public · corp.example.com · corp.example.com exists only in a private zone.");
        assertThat(message.path("unfurl_links").asBoolean(true)).isFalse();
        assertThat(message.path("blocks").toString())
                .contains(
                        "`corp.example.com` in `Z0A1B2C3`",
                        "<https://parallax.example.com/docs/causes/private-zone-only.md|runbook>",
                        "*2140 names*",
                        "`n4.example.com`\\nand 2135 more",
                        "*1 vantage*\\n`public`",
                        "• The public zone answers NXDOMAIN.",
                        "run `dig db.corp.example.com`.",
                        "<https://parallax.example.com/incidents/" + story.id() + "|");
    }

    @Test
    void namesTheIncidentWithoutALinkWhenThereIsNoPublicUrl() {
        assertThat(Json.write(new SlackMessage(alert, new Links(null)).payload()))
                .contains("incident " + alert.incident().id())
                .doesNotContain("http");
    }

    @Test
    void saysThatTheSeverityChanged() throws InterruptedException {
        assertThat(posted(new IncidentStory().becomes(Severity.WARNING))
                        .path("text")
                        .asText())
                .contains("Changed, now warning: private-zone-only");
    }

    @Test
    void saysHowLongARecoveredIncidentLasted() throws InterruptedException {
        assertThat(posted(new IncidentStory().recovers()).toString())
                .contains("Resolved: private-zone-only", "Recovered after 12 min 34 s.")
                .doesNotContain("*Fix*");
    }

    @ParameterizedTest
    @CsvSource({"REMOVED, no longer watched", "SUPERSEDED, incidents/00000000-0000-4000-8000-000000000002"})
    void neverCallsAnIncidentFixedThatWasNot(Incident.Resolution resolution, String explanation)
            throws InterruptedException {
        assertThat(posted(new IncidentStory().ends(resolution)).toString())
                .contains("private-zone-only", "Closed after 12 min 34 s", explanation)
                .doesNotContainIgnoringCase("resolved", "recovered", "fixed", "🟢");
    }

    private JsonNode digest(Stream<IncidentEvent> events) throws InterruptedException {
        ((Channel.Digesting) channel(inbox.url(), http))
                .sendDigest(events.map(ChannelContract::alert).toList());
        return Iterables.getLast(inbox.posts()).json();
    }

    @Test
    void aDigestNamesEachPlaceOnce() throws InterruptedException {
        JsonNode message = digest(Stream.of(
                new IncidentStory().about("a.example").opens(),
                new IncidentStory()
                        .about("b.example")
                        .seenFrom(Map.of("prod", Map.of()))
                        .opens(),
                new IncidentStory().about("c.example").opens()));

        assertThat(message.toString())
                .contains("in Z0A1B2C3 at prod: `b.example`", "in Z0A1B2C3 at public: `a.example` `c.example`");
    }

    @Test
    void aDigestNamesTwoHundredSubjectsAndKeepsTheKindsOfEndingApart() throws InterruptedException {
        List<String> subjects = IntStream.range(0, 200)
                .mapToObj(i -> "host-" + i + ".example.com")
                .toList();

        JsonNode message = digest(Stream.concat(
                Stream.of(
                        new IncidentStory().ends(Incident.Resolution.SUPERSEDED),
                        new IncidentStory().ends(Incident.Resolution.REMOVED)),
                subjects.stream()
                        .map(subject -> new IncidentStory().about(subject).opens())));

        assertThat(message.path("text").asText())
                .isEqualTo(
                        "Digest of 202 incidents · 🔴 Critical: 200 · ⚪ Superseded: 1 · ⚪ No longer watched: 1 · private-zone-only");
        assertThat(message.toString())
                .contains(subjects)
                .contains("incidents/" + IncidentStory.SUCCESSOR)
                .doesNotContainIgnoringCase("resolved", "🟢");
        assertFitsBlockKit(message);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("awkwardTexts")
    void aDigestFitsWhateverItsIncidentsHold(String text) throws InterruptedException {
        JsonNode message = digest(IntStream.range(0, 100)
                .mapToObj(i ->
                        new IncidentStory().fullOf(text).causedBy(i % 20 + text).opens()));

        assertFitsBlockKit(message);
        assertThat(message.toString()).contains("and 40 more, of other causes");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("awkwardTexts")
    void keepsBlockKitsLimitsAndEscapesWhateverTheIncidentHolds(String text) throws InterruptedException {
        IncidentStory story = new IncidentStory().fullOf(text);
        for (IncidentEvent event : List.of(
                story.reopens(),
                story.isAcknowledged(text),
                story.becomes(Severity.INFO),
                story.ends(Incident.Resolution.SUPERSEDED))) {
            assertFitsBlockKit(posted(event));
        }
    }

    private static void assertFitsBlockKit(JsonNode message) {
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
