package dev.parallax.diagnosis.retention;

import dev.parallax.diagnosis.silence.SilenceStore;
import dev.parallax.diagnosis.store.ActiveConfiguration;
import dev.parallax.messaging.worker.Routine;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Prunes what is older than {@code diagnosis.retention}, and keeps the topic of silences in step. */
@Singleton
class Retention {
    private static final Logger LOG = Logger.getLogger(Retention.class);
    /** A round that finds nothing costs four index look-ups. */
    private static final Duration EVERY = Duration.ofSeconds(5);
    /** Between batches, so that a backlog leaves the database to the judge and the API. */
    private static final Duration REST = Duration.ofMillis(100);

    private final Jdbi jdbi;
    private final Clock clock;
    private final ActiveConfiguration watchlist;
    private final SilenceStore silences;
    private final Routine routine = new Routine(LOG, "Pruning the history", EVERY);

    /** Once in each run, as for targets. */
    private boolean republished;

    Retention(Jdbi jdbi, Clock clock, ActiveConfiguration watchlist, SilenceStore silences) {
        this.jdbi = jdbi;
        this.clock = clock;
        this.watchlist = watchlist;
        this.silences = silences;
    }

    void start(@Observes @Priority(Integer.MAX_VALUE) StartupEvent start) {
        routine.start(this::catchUp);
    }

    void stop(@Observes ShutdownEvent stop) {
        routine.stop();
    }

    private void catchUp() throws InterruptedException {
        while (jdbi.withHandle(this::pruneSome)) {
            Thread.sleep(REST.toMillis());
        }
    }

    private boolean pruneSome(Handle handle) {
        Instant now = clock.instant();
        Instant cutoff = now.minus(watchlist.configuration().diagnosis().retention());
        silences.withdrawExpired(handle, now);
        if (!republished) {
            silences.republish(handle, now);
            republished = true;
        }
        boolean more = false;
        for (Pruning kind : Pruning.values()) {
            more |= kind.deleteSome(handle, cutoff);
        }
        return more;
    }
}
