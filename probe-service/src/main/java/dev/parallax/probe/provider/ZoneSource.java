package dev.parallax.probe.provider;

import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.function.Predicate;

/** A cloud's DNS API. */
public interface ZoneSource extends AutoCloseable {
    /**
     * Reads, whole, every zone whose name passes the test.
     *
     * @throws Unreadable if any part cannot be read, since half a listing would pass for missing records
     */
    List<ZoneContents> read(Predicate<Name> wanted) throws Unreadable;

    @Override
    void close();

    /** Its message tells the user what stands in the way, such as a missing permission. */
    final class Unreadable extends Exception {
        private static final long serialVersionUID = 1;

        public Unreadable(String reason, Throwable cause) {
            super(reason, cause);
        }
    }
}
