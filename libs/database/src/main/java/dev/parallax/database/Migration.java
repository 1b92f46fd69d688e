package dev.parallax.database;

import com.google.common.base.Throwables;
import dev.parallax.messaging.worker.Worker;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.Configuration;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/**
 * Waits for PostgreSQL and brings the schema up to date, all in one transaction. By itself, Flyway chooses the schema in
 * one transaction and relies on it in the next, which behind a pooler may be another session's.
 */
@Singleton
class Migration {
    /** After the settings that can be refused at once, and before anything that uses the tables. */
    static final int PRIORITY = -1;

    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final String LOCK_TIMEOUT = "55P03";

    private final Jdbi jdbi;
    private final Configuration settings;

    Migration(Jdbi jdbi, Flyway flyway) {
        this.jdbi = jdbi;
        this.settings = flyway.getConfiguration();
    }

    void start(@Observes @Priority(PRIORITY) StartupEvent start) throws InterruptedException {
        new Worker("Migrating the database", RETRY).retry(JdbiException.class, () -> jdbi.useHandle(this::migrate));
    }

    private void migrate(Handle transaction) {
        // Flyway makes the schema before it takes its own lock, and losing that race would abort the transaction.
        transaction.execute("select pg_advisory_xact_lock(hashtext(current_setting('application_name')))");
        try {
            Flyway.configure(settings.getClassLoader())
                    .configuration(settings)
                    .dataSource(LentTransaction.asDataSource(transaction.getConnection()))
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw mayPass(e) ? new ConnectionException(e) : e;
        }
        // Flyway ends by setting these for the session.
        transaction.execute("reset search_path; reset role");
    }

    private static boolean mayPass(FlywayException failure) {
        return Worker.isServerOutage(failure)
                || (Throwables.getRootCause(failure) instanceof SQLException cause
                        && LOCK_TIMEOUT.equals(cause.getSQLState()));
    }
}
