package dev.parallax.messaging;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Tells of PostgreSQL's outages, in the services that have a database. */
@Singleton
class DatabaseWatch {
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final int PATIENCE_SECONDS = 10;

    private final Availability availability = new Availability("PostgreSQL");
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("database-watch")
                    .setDaemon(true)
                    .build());

    void start(@Observes StartupEvent start, Instance<DataSource> pools, MeterRegistry metrics) {
        if (pools.isResolvable()) {
            DataSource pool = pools.get();
            metrics.gauge("parallax.database.up", availability, Availability::level);
            var unused = thread.scheduleWithFixedDelay(() -> check(pool), 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        thread.shutdownNow();
    }

    private void check(DataSource pool) {
        // A query, unlike isValid, makes the pool drop a broken connection, and fails with the reason.
        try (Connection connection = pool.getConnection();
                var statement = connection.createStatement()) {
            statement.setQueryTimeout(PATIENCE_SECONDS);
            statement.execute("select 1");
            availability.answered();
        } catch (SQLException | RuntimeException e) {
            if (!thread.isShutdown()) {
                availability.failed(e);
            }
        }
    }
}
