package dev.parallax.diagnosis.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.store.VantageStore;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vantage and the state of its probe.
 *
 * @param providers those that its probe can read
 * @param pace null while the query budget covers its targets
 */
public record VantageView(
        String name,
        Vantage.Kind kind,
        @Nullable String network,
        Map<String, String> labels,
        List<ServerAddress> resolvers,
        List<String> providers,
        VantageView.Status status,
        Instant lastHeartbeat,
        List<BlindSpot> blindSpots,
        Heartbeat.@Nullable Pace pace) {
    public enum Status {
        ALIVE,
        SILENT;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static VantageView of(VantageStore.Announced announced, Instant now) {
        Vantage vantage = announced.heartbeat().vantage();
        return new VantageView(
                vantage.name(),
                vantage.kind(),
                vantage.network(),
                vantage.labels(),
                vantage.resolvConf().resolvers(),
                announced.heartbeat().providers().stream()
                        .map(Heartbeat.Reads::provider)
                        .toList(),
                now.isAfter(announced.heardAt().plus(Heartbeat.PATIENCE)) ? Status.SILENT : Status.ALIVE,
                announced.heardAt(),
                announced.blindSpots(),
                announced.heartbeat().pace());
    }
}
