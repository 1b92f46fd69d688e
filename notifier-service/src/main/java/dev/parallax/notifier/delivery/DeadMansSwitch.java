package dev.parallax.notifier.delivery;

import com.google.common.collect.Comparators;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.send.HttpPost;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Secret;
import dev.parallax.core.event.Liveness;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Jdbi;

/** Calls a dead man's switch. Each call needs a new liveness event, a working notifier, and a database write. */
final class DeadMansSwitch {
    /** Allows for a slow Kafka and for clocks that differ. Anything older is a replay. */
    static final Duration FRESH_FOR = Liveness.PERIOD.multipliedBy(4);

    private static final Logger LOG = Logger.getLogger(DeadMansSwitch.class);

    private final Jdbi database;
    private final Supplier<Configuration> configuration;
    private final BooleanSupplier notifierWorks;
    private final DeliveryMetrics metrics;
    private final InstantSource clock;
    private final HttpPost http = new HttpPost(Channel.TIME_LIMIT);
    private volatile Instant latestLiveness = Instant.EPOCH;
    private Instant lastUsedLiveness = Instant.EPOCH;
    private boolean failing;

    DeadMansSwitch(
            Jdbi database,
            Supplier<Configuration> configuration,
            BooleanSupplier notifierWorks,
            DeliveryMetrics metrics,
            InstantSource clock) {
        this.database = database;
        this.configuration = configuration;
        this.notifierWorks = notifierWorks;
        this.metrics = metrics;
        this.clock = clock;
    }

    synchronized void recordLiveness(Liveness liveness) {
        if (isFresh(liveness.at())) {
            latestLiveness = Comparators.max(latestLiveness, liveness.at());
        }
    }

    private boolean isFresh(Instant at) {
        return Duration.between(at, clock.instant()).abs().compareTo(FRESH_FOR) <= 0;
    }

    void beatIfAlive() throws InterruptedException {
        Configuration.Alerts settings = configuration.get().alerts();
        Secret url = settings.heartbeatUrl();
        Instant latest = latestLiveness;
        if (url == null || !latest.isAfter(lastUsedLiveness) || !isFresh(latest) || !notifierWorks.getAsBoolean()) {
            return;
        }
        boolean ourTurn = takeTurn(settings.heartbeatEvery());
        // The event is used up even if no call is due now: the next call needs a newer one.
        lastUsedLiveness = latest;
        if (ourTurn) {
            call(url);
        }
    }

    private boolean takeTurn(Duration period) {
        Instant now = clock.instant();
        return database.withHandle(handle -> handle.execute(
                        "UPDATE notifier.heartbeat SET called_at = ? WHERE called_at <= ? OR called_at > ?",
                        now,
                        now.minus(period),
                        now.plus(FRESH_FOR)))
                == 1;
    }

    private void call(Secret url) throws InterruptedException {
        String failure = http.send(url, Map.of(), "{}").failure();
        metrics.heartbeat(failure == null);
        if (failure != null && !failing) {
            LOG.warnf("The heartbeat URL cannot be called: %s", failure);
        }
        failing = failure != null;
    }
}
