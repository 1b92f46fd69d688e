package dev.parallax.messaging.database;

import dev.parallax.messaging.worker.Worker;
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

/** Logs PostgreSQL's outages, in the services that have a database. */
@Singleton
class DatabaseMonitor {
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final int QUERY_TIMEOUT_SECONDS = 10;

    private final Worker worker = Worker.watching("PostgreSQL", PERIOD);

    void start(@Observes StartupEvent start, Instance<DataSource> pools, MeterRegistry metrics) {
        if (pools.isResolvable()) {
            DataSource pool = pools.get();
            metrics.gauge("parallax.database.up", worker, watch -> watch.isWorking() ? 1 : 0);
            worker.start(() -> check(pool));
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        worker.stop();
    }

    private static void check(DataSource pool) throws SQLException {
        // A query, unlike isValid, makes the pool drop a broken connection, and fails with the reason.
        try (Connection connection = pool.getConnection();
                var statement = connection.createStatement()) {
            statement.setQueryTimeout(QUERY_TIMEOUT_SECONDS);
            statement.execute("select 1");
        }
    }
}
