package dev.parallax.notifier.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BurstTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Replicas replicas = new Replicas();
    private final Inbox slack = new Inbox();
    private final Inbox webhook = new Inbox();
    private final Receiver ops = new Receiver.Slack("ops", slack.url());

    @AfterEach
    void stop() {
        slack.close();
        webhook.close();
        replicas.close();
    }

    private static List<IncidentStory> stories(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new IncidentStory().about("host-" + i + ".example.com"))
                .toList();
    }

    private List<String> texts() {
        return slack.posts().stream()
                .map(post -> post.json().path("text").asText())
                .toList();
    }

    @Test
    void twoHundredIncidentsAreOneMessageInSlackAndTwoHundredForAWebhook() throws InterruptedException {
        replicas.configure(List.of(), ops, new Receiver.Webhook("audit", webhook.url(), null));
        List<IncidentStory> stories = stories(200);
        Notifier notifier = replicas.start();
        replicas.start();

        notifier.take(stories.stream().map(IncidentStory::opens).toList());
        replicas.settle();
        notifier.take(stories.stream().map(IncidentStory::recovers).toList());
        replicas.pass(MessageBudget.REFILL);
        replicas.settle();

        assertThat(texts())
                .containsExactly(
                        "Digest of 200 incidents · 🔴 Critical: 200 · private-zone-only",
                        "Digest of 200 incidents · 🟢 Resolved: 200 · private-zone-only");
        assertThat(webhook.posts()).map(Inbox.Post::id).hasSize(400).doesNotHaveDuplicates();
        assertThat(replicas.results)
                .map(DeliveryEvent::result)
                .hasSize(800)
                .containsOnly(DeliveryEvent.Result.DELIVERED);
    }

    @Test
    void aBurstThatTricklesInBecomesDigestsToo() throws InterruptedException {
        replicas.configure(List.of(), ops);
        Notifier notifier = replicas.start();
        List<IncidentStory> stories = stories(MessageBudget.CAPACITY + 9);

        for (IncidentStory story : stories.subList(0, MessageBudget.CAPACITY + 1)) {
            notifier.take(List.of(story.opens()));
            replicas.settle();
            replicas.pass(SECOND);
        }
        for (IncidentStory story : stories.subList(MessageBudget.CAPACITY + 1, stories.size())) {
            notifier.take(List.of(story.opens()));
        }
        replicas.pass(MessageBudget.REFILL);
        replicas.settle();

        assertThat(texts())
                .hasSize(MessageBudget.CAPACITY + 2)
                .last()
                .asString()
                .startsWith("Digest of 8 incidents");
    }

    @Test
    void aDigestThatFailsIsTriedAgainAsOne() throws InterruptedException {
        replicas.configure(List.of(), ops);
        slack.once(Inbox.header(429, "Retry-After", "30"));
        replicas.start().take(stories(20).stream().map(IncidentStory::opens).toList());
        replicas.awaitRetries(1);

        replicas.pass(Duration.ofSeconds(30));
        replicas.settle();

        assertThat(texts()).hasSize(2).allMatch(text -> text.startsWith("Digest of 20 incidents"));
    }

    @Test
    void anIncidentWithAThreadEndsThereAndNotInADigest() throws InterruptedException {
        replicas.configure(List.of(), new Receiver.SlackApp("ops", new Secret("xoxb-1"), "C0123", slack.url()));
        slack.always(Inbox.slackOk("1.000100"));
        IncidentStory early = new IncidentStory();
        Notifier first = replicas.start();
        first.take(List.of(early.opens()));
        replicas.settle();
        first.close();

        replicas.start()
                .take(Stream.concat(
                                Stream.of(early.recovers()),
                                stories(20).stream().map(IncidentStory::opens))
                        .toList());
        replicas.drain(Duration.ofSeconds(5));

        assertThat(slack.posts())
                .extracting(
                        post -> post.json().path("text").asText().substring(0, 11),
                        post -> post.json().path("ts").asText(),
                        post -> post.json().path("thread_ts").asText())
                .containsExactly(
                        tuple("🔴 Critical", "", ""),
                        tuple("Digest of 2", "", ""),
                        tuple("🟢 Resolved", "1.000100", ""),
                        tuple("🟢 Resolved", "", "1.000100"));
    }
}
