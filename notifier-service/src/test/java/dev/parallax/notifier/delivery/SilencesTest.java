package dev.parallax.notifier.delivery;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Receiver;
import dev.parallax.core.incident.Severity;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SilencesTest {
    private static final Duration LENGTH = Duration.ofMinutes(30);

    private final Replicas replicas = new Replicas();
    private final Inbox inbox = new Inbox();
    private final IncidentStory story = new IncidentStory();
    private Notifier notifier;

    @BeforeEach
    void start() {
        replicas.configure(List.of(), new Receiver.Webhook("audit", inbox.url(), null));
        replicas.silences = List.of(IncidentStory.silence("corp.example.com", IncidentStory.START, LENGTH));
        notifier = replicas.start();
    }

    @AfterEach
    void stop() {
        inbox.close();
        replicas.close();
    }

    private List<String> sent() throws InterruptedException {
        replicas.followUp();
        replicas.settle();
        return inbox.posts().stream()
                .map(post -> post.type().replace("incident.", "") + " "
                        + post.json().at("/data/severity").asText())
                .toList();
    }

    private void awaitRelease() {
        patiently().until(() -> replicas.holds("count(held_by) = 0 FROM notifier.incident"));
    }

    @Test
    void anIncidentThatOutlastsItsSilenceIsSentOnceAsItThenIs() throws InterruptedException {
        replicas.start();
        notifier.take(List.of(story.opens(Severity.WARNING), story.becomes(Severity.CRITICAL)));
        assertThat(sent()).isEmpty();

        replicas.pass(LENGTH);
        awaitRelease();

        assertThat(sent()).containsExactly("opened critical");
    }

    @Test
    void mutesOnlyWhatMatches() throws InterruptedException {
        notifier.take(
                List.of(story.opens(), new IncidentStory().about("example.org").opens(Severity.WARNING)));

        assertThat(sent()).containsExactly("opened warning");
    }

    @Test
    void aSecondSilenceTakesOverFromADeletedOne() throws InterruptedException {
        notifier.take(List.of(story.opens()));
        replicas.silences = List.of(IncidentStory.silence("corp.example.com", IncidentStory.START, LENGTH));
        assertThat(sent()).isEmpty();

        replicas.silences = List.of();
        awaitRelease();

        assertThat(sent()).containsExactly("opened critical");
    }

    @Test
    void aReceiverThatWasToldHearsTheMissedUpdateLaterAndTheEndAtOnce() throws InterruptedException {
        replicas.silences = List.of();
        notifier.take(List.of(story.opens(Severity.WARNING)));
        replicas.silences = List.of(IncidentStory.silence("corp.example.com", IncidentStory.START, LENGTH));
        notifier.take(List.of(story.becomes(Severity.CRITICAL)));
        assertThat(sent()).containsExactly("opened warning");

        replicas.pass(LENGTH);
        awaitRelease();
        replicas.silences = List.of(IncidentStory.silence("corp.example.com", replicas.now(), LENGTH));
        notifier.take(List.of(story.recovers(), story.reopens(), story.recovers()));

        assertThat(sent()).containsExactly("opened warning", "updated critical", "resolved critical");
    }

    @Test
    void anIncidentThatEndedInsideItsSilenceSendsNothingHoweverLateThatIsRead() throws InterruptedException {
        replicas.eventsAreUnread = true;
        replicas.pass(LENGTH);
        notifier.take(List.of(story.opens()));
        assertThat(sent()).isEmpty();

        notifier.take(List.of(story.recovers()));
        replicas.eventsAreUnread = false;

        assertThat(sent()).isEmpty();
    }

    @Test
    void anIncidentThatOutlastedItsSilenceDuringDowntimeIsNotLost() throws InterruptedException {
        replicas.pass(LENGTH.multipliedBy(2));
        notifier.take(List.of(
                story.opens(), story.at(IncidentStory.START.plus(LENGTH)).recovers()));

        assertThat(sent()).containsExactly("opened critical", "resolved critical");
    }

    @Test
    void waitsForUnreadEventsOnlySoLong() throws InterruptedException {
        notifier.take(List.of(story.opens()));
        replicas.eventsAreUnread = true;
        replicas.pass(LENGTH);
        assertThat(sent()).isEmpty();

        replicas.pass(TimedAlerts.LONGEST_WAIT_FOR_EVENTS);
        replicas.followUp();
        awaitRelease();

        assertThat(sent()).containsExactly("opened critical");
    }
}
