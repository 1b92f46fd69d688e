package dev.parallax.channels.testalert;

import com.google.common.collect.Comparators;
import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Confidence;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A made-up incident that is opened at one receiver and closed again. Nothing is stored. */
public final class TestAlert {
    private static final int CLOSING_ATTEMPTS = 3;
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final String SUBJECT = "test.parallax.invalid";

    private final UUID id = UUID.randomUUID();
    private final Severity severity;
    private final InstantSource clock;
    private final Instant openedAt;

    public TestAlert(Severity severity, InstantSource clock) {
        this.severity = severity;
        this.clock = clock;
        this.openedAt = clock.instant();
    }

    /** Returns what went wrong, if anything did. */
    public Optional<String> sendThrough(Channel channel) throws InterruptedException {
        Attempt opening = channel.send(alert(Alert.Kind.OPENED));
        if (opening instanceof Attempt.Delivered delivered) {
            Thread.sleep(channel.pace().toMillis());
            return close(channel, alert(Alert.Kind.RESOLVED).withReceipt(delivered.receipt()))
                    .map(reason -> "the test alert arrived, but its resolution did not (" + reason
                            + "); close incident " + id + " there by hand");
        }
        // An alert whose answer was lost may have paged someone all the same.
        if (opening instanceof Attempt.RetryAfter && !(channel instanceof Channel.Digesting)) {
            channel.send(alert(Alert.Kind.RESOLVED));
        }
        return Optional.ofNullable(opening.failure());
    }

    private static Optional<String> close(Channel channel, Alert resolved) throws InterruptedException {
        Attempt attempt = channel.send(resolved);
        for (int made = 1; made < CLOSING_ATTEMPTS && attempt instanceof Attempt.RetryAfter again; made++) {
            Thread.sleep(Comparators.min(Comparators.max(again.pause(), SHORTEST_PAUSE), LONGEST_PAUSE)
                    .toMillis());
            attempt = channel.send(resolved);
        }
        return Optional.ofNullable(attempt.failure());
    }

    private Alert alert(Alert.Kind kind) {
        boolean closed = kind == Alert.Kind.RESOLVED;
        Instant now = clock.instant();
        Incident incident = new Incident(
                id,
                closed ? Incident.Status.RESOLVED : Incident.Status.OPEN,
                "test-alert",
                SUBJECT,
                null,
                severity,
                Confidence.CONFIRMED,
                "This is a test of Parallax's alerts. Nothing is wrong.",
                List.of(Name.of(SUBJECT)),
                1,
                List.of(),
                List.of("Someone ran `parallax test-alert`."),
                List.of("None is needed: the test closes by itself."),
                "docs/alerts.md",
                Map.of("test", List.of("true")),
                openedAt,
                now,
                closed ? now : null,
                closed ? Incident.Resolution.RECOVERED : null,
                null,
                null,
                false,
                null);
        return new Alert(UUID.randomUUID(), kind, now, incident, null);
    }
}
