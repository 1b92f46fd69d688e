package dev.parallax.diagnosis.store;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.flywaydb.core.Flyway;

/** Waits for PostgreSQL and brings the schema up to date. Quarkus would do so before any setting could be refused. */
@Singleton
class Migration {
    void migrate(@Observes @Priority(-1) StartupEvent start, Flyway flyway) {
        flyway.migrate();
    }
}
