package dev.parallax.core.watch;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A name to watch.
 *
 * @param absolute whether it was written with a final dot, which switches the search list off
 * @param from where it must resolve, sorted; empty for the default that its suffix gives
 */
public record Target(
        Name name,
        RecordType type,
        boolean absolute,
        List<String> from,
        Expectation expect,
        @Nullable URI endpoint,
        Duration interval,
        @Nullable Duration maxLatency,
        Map<String, String> labels) {

    /** A target with nothing but a name, as the command line gives it. */
    public static Target plain(Name name, RecordType type, boolean absolute, Duration interval) {
        return new Target(name, type, absolute, List.of(), Expectation.ANYTHING, null, interval, null, Map.of());
    }

    /** Its identity: name, type and {@code from}. */
    public String id() {
        return name + " " + type + (from.isEmpty() ? "" : " " + String.join(",", from));
    }

    /** The same, without its {@code from}. */
    public Target fromAnywhere() {
        return new Target(name, type, absolute, List.of(), expect, endpoint, interval, maxLatency, labels);
    }

    public Question question() {
        return new Question(name, type);
    }

    public boolean isExpectedAt(Vantage vantage) {
        if (!from.isEmpty()) {
            return from.stream().anyMatch(vantage::matches);
        }
        if (vantage.standalone()) {
            return true;
        }
        if (Suffixes.isClusterOnly(name)) {
            return vantage.kind() == Vantage.Kind.CLUSTER;
        }
        return vantage.isInside() || !Suffixes.isInsideOnly(name);
    }
}
