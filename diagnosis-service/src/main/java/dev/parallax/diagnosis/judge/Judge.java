package dev.parallax.diagnosis.judge;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.event.Topic;
import dev.parallax.core.incident.Incident;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.incident.Desk;
import dev.parallax.diagnosis.incident.IncidentChange;
import dev.parallax.diagnosis.store.EvidenceStore;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Outage;
import dev.parallax.diagnosis.store.Outbox;
import dev.parallax.diagnosis.store.TargetStore;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.diagnosis.store.Watchlist;
import dev.parallax.messaging.Publisher;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Runs the desk whenever evidence changes, commits what it decides, and sends its requests to the probes. */
@Singleton
public class Judge {
    private static final Logger LOG = Logger.getLogger(Judge.class);
    private static final Duration POLL = Duration.ofMillis(100);
    /** Time alone changes things too: waits end, and heartbeats become overdue. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Jdbi jdbi;
    private final Clock clock;
    private final Watchlist watchlist;
    private final Outbox outbox;
    private final Publisher publisher;
    private final MeterRegistry metrics;
    private final EvidenceStore evidence = new EvidenceStore();
    private final IncidentStore incidents = new IncidentStore();
    private final VantageStore vantages = new VantageStore();
    private final Lease lease = new Lease();
    private final Outage outage = new Outage(LOG, "Judging");
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("judge").build());
    private @Nullable Mirror mirror;
    private Instant notBefore = Instant.MIN;
    private Instant notAfter = Instant.MIN;

    Judge(Jdbi jdbi, Clock clock, Watchlist watchlist, Outbox outbox, Publisher publisher, MeterRegistry metrics) {
        this.jdbi = jdbi;
        this.clock = clock;
        this.watchlist = watchlist;
        this.outbox = outbox;
        this.publisher = publisher;
        this.metrics = metrics;
    }

    void start(
            @Observes @Priority(Integer.MAX_VALUE) StartupEvent start,
            @org.eclipse.microprofile.config.inject.ConfigProperty(name = "parallax.judging", defaultValue = "true")
                    boolean judging) {
        if (judging) {
            var unused = thread.scheduleWithFixedDelay(this::poll, 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        thread.shutdownNow();
    }

    private void poll() {
        Instant start = clock.instant();
        Mirror held = mirror;
        try {
            if (start.isAfter(notBefore)
                    && ((held != null && jdbi.withHandle(held::fetchFacts)) || start.isAfter(notAfter))) {
                notAfter = start.plus(LONGEST_PAUSE);
                jdbi.inTransaction(this::judge).ifPresent(this::announce);
                // Resting as long as the round took leaves half of a core to ingest, however many names there are.
                notBefore = clock.instant().plus(Duration.between(start, clock.instant()));
            }
            outage.over();
        } catch (RuntimeException e) {
            // Heartbeats were not stored either, so start afresh and give the probes time to be heard.
            mirror = null;
            outage.failed(e);
        }
    }

    private Optional<Desk.Decisions> judge(Handle transaction) {
        Lease.State state = lease.claim(transaction);
        if (state == Lease.State.ANOTHERS) {
            mirror = null;
            return Optional.empty();
        }
        Mirror current = mirror == null || state == Lease.State.GAINED
                ? new Mirror(evidence, new TargetStore(), new Desk(clock.instant()))
                : mirror;
        mirror = current;
        current.fetchFacts(transaction);
        current.fetchTargets(transaction);
        Desk.Decisions decisions = current.desk()
                .judge(
                        Watch.of(watchlist.configuration(), current.targets(), false),
                        incidents.open(transaction),
                        clock.instant());
        incidents.apply(transaction, decisions.changes());
        decisions.discovered().ifPresent(targets -> new TargetStore().replaceDiscovered(transaction, targets));
        decisions.chores().ifPresent(chores -> {
            vantages.replaceBlindSpots(transaction, chores.blindSpots());
            current.forget(transaction, chores.obsoleteFacts());
        });
        return Optional.of(decisions);
    }

    private void announce(Desk.Decisions decisions) {
        // A lost request is made again, so nothing waits for Kafka here.
        decisions.requests().forEach(request -> {
            var unused = publisher.publish(Topic.REQUESTS, request.id().toString(), request);
        });
        decisions.discovered().ifPresent(targets -> outbox.wake());
        for (IncidentChange change : decisions.changes()) {
            IncidentEvent.Type alert = change.alert();
            if (alert != null) {
                Incident incident = change.incident();
                outbox.wake();
                metrics.counter("parallax.incident.events", "type", alert.word(), "cause", incident.cause())
                        .increment();
                LOG.infof(
                        "%s: %s on %s (%s). %s",
                        alert.word(),
                        incident.cause(),
                        incident.subject(),
                        incident.resolution() != null
                                ? incident.resolution().word()
                                : incident.severity().word(),
                        incident.summary());
            }
        }
    }
}
