package dev.parallax.diagnosis.store;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;

/** The clock that dates what is stored, as a bean. */
final class StoreBeans {
    private StoreBeans() {}

    /** Whole milliseconds, which every client's date parser takes. */
    @Produces
    @Singleton
    static Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }
}
