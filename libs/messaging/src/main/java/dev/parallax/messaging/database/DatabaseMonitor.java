package dev.parallax.messaging.database;

import dev.parallax.messaging.worker.Availability;
import dev.parallax.messaging.worker.Routine;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jboss.logging.Logger;

/** Tells of PostgreSQL's outages, in the services that have a database. */
@Singleton
class DatabaseMonitor {
    private static final Logger LOG = Logger.getLogger(DatabaseMonitor.class);
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final int PATIENCE_SECONDS = 10;

    private final Availability availability = new Availability("PostgreSQL");
    private final Routine routine = new Routine(LOG, "Watching PostgreSQL", PERIOD);

    void start(@Observes StartupEvent start, Instance<DataSource> pools, MeterRegistry metrics) {
        if (pools.isResolvable()) {
            DataSource pool = pools.get();
            metrics.gauge("parallax.database.up", availability, Availability::level);
            routine.start(() -> check(pool));
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        routine.stop();
    }

    private void check(DataSource pool) {
        // A query, unlike isValid, makes the pool drop a broken connection, and fails with the reason.
        try (Connection connection = pool.getConnection();
                var statement = connection.createStatement()) {
            statement.setQueryTimeout(PATIENCE_SECONDS);
            statement.execute("select 1");
            availability.answered();
        } catch (SQLException | RuntimeException e) {
            if (!routine.isStopped()) {
                availability.failed(e);
            }
        }
    }
}
