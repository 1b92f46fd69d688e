package dev.parallax.diagnosis.store;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** The database and the clock, as beans. */
final class StoreBeans {
    private StoreBeans() {}

    @Produces
    @Singleton
    static Jdbi jdbi(DataSource pool) {
        return Jdbi.create(pool);
    }

    /** Whole milliseconds, which every client's date parser takes. */
    @Produces
    @Singleton
    static Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }
}
