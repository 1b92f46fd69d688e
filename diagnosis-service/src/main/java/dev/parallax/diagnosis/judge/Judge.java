package dev.parallax.diagnosis.judge;

import com.google.common.collect.Comparators;
import dev.parallax.core.config.Configuration;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.incident.Decisions;
import dev.parallax.diagnosis.incident.Desk;
import dev.parallax.diagnosis.incident.Ledger;
import dev.parallax.diagnosis.inquiry.Focus;
import dev.parallax.diagnosis.store.EvidenceStore;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.TargetStore;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.diagnosis.store.Watchlist;
import dev.parallax.messaging.Routine;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Runs the desk whenever evidence changes, and commits what it decides. */
@Singleton
public class Judge {
    private static final Logger LOG = Logger.getLogger(Judge.class);
    private static final Duration POLL = Duration.ofMillis(100);
    /** Time alone changes things too: waits end, and heartbeats become overdue. */
    private static final Duration USUAL_PAUSE = Duration.ofSeconds(1);
    /** Well within the lease, which only a round renews. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(3);

    private final Jdbi jdbi;
    private final Clock clock;
    private final Watchlist watchlist;
    private final Announcer announcer;
    private final JudgeMetrics metrics;
    private final TargetStore targets = new TargetStore();
    private final EvidenceStore evidence = new EvidenceStore();
    private final IncidentStore incidents = new IncidentStore();
    private final VantageStore vantages = new VantageStore();
    private final Lease lease = new Lease();
    private final Routine routine = new Routine(LOG, "Judging", POLL);
    private @Nullable Mirror mirror;
    private Instant notBefore = Instant.MIN;
    private Instant notAfter = Instant.MIN;

    Judge(Jdbi jdbi, Clock clock, Watchlist watchlist, Announcer announcer, JudgeMetrics metrics) {
        this.jdbi = jdbi;
        this.clock = clock;
        this.watchlist = watchlist;
        this.announcer = announcer;
        this.metrics = metrics;
    }

    void start(
            @Observes @Priority(Integer.MAX_VALUE) StartupEvent start,
            @ConfigProperty(name = "parallax.judging", defaultValue = "true") boolean judging) {
        if (judging) {
            routine.start(this::poll);
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        routine.stop();
    }

    private void poll() {
        Instant start = clock.instant();
        Mirror held = mirror;
        try {
            if (start.isAfter(notBefore)
                    && ((held != null
                                    && jdbi.withHandle(held::fetchFacts)
                                    && held.desk().isExpectant())
                            || start.isAfter(notAfter))) {
                Optional<Decisions> decisions = jdbi.inTransaction(this::judge);
                Instant end = clock.instant();
                Duration took = Duration.between(start, end);
                // Resting as long as the round took leaves half of a core to ingest, however many names fail.
                notBefore = end.plus(Comparators.min(took, LONGEST_REST));
                notAfter = Comparators.max(
                        start.plus(USUAL_PAUSE), end.plus(Comparators.min(took.multipliedBy(4), LONGEST_REST)));
                decisions.ifPresentOrElse(
                        made -> {
                            announcer.announce(made, end);
                            metrics.judged(made.tally(), took);
                        },
                        metrics::idle);
            }
        } catch (RuntimeException | Error e) {
            // Heartbeats were not stored either, so start afresh and give the probes time to be heard.
            mirror = null;
            metrics.idle();
            throw e;
        }
    }

    private Optional<Decisions> judge(Handle transaction) {
        Lease.State state = lease.claim(transaction);
        if (state == Lease.State.ANOTHERS) {
            mirror = null;
            return Optional.empty();
        }
        if (mirror == null || state == Lease.State.GAINED) {
            mirror = new Mirror(evidence, targets, new Desk(clock.instant(), new Focus(Focus.STANDARD_SAMPLE)));
        }
        Mirror current = mirror;
        current.fetchTargets(transaction);
        current.fetchFacts(transaction);
        Configuration configuration = watchlist.configuration();
        Ledger ledger = new Ledger(
                current.fetchIncidents(transaction),
                key -> incidents.lastClosed(transaction, key),
                configuration.diagnosis().flapWindow());
        Decisions decisions =
                current.desk().judge(Watch.of(configuration, current.targets(), false), ledger, clock.instant());
        incidents.apply(transaction, decisions.changes());
        decisions.discovered().ifPresent(discovered -> targets.replaceDiscovered(transaction, discovered));
        decisions.chores().ifPresent(chores -> {
            vantages.replaceBlindSpots(transaction, chores.blindSpots());
            current.forget(transaction, chores.obsoleteFacts());
        });
        lease.renew(transaction);
        return Optional.of(decisions);
    }
}
