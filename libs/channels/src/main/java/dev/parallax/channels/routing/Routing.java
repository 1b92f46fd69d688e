package dev.parallax.channels.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Route;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which receivers are alerted to an incident at one moment.
 *
 * @param matchingSince for each matching route with a {@code for}, since when it has matched without a break
 * @param nextDue when the next of those routes will have waited long enough
 */
public record Routing(
        Set<String> receivers,
        Map<String, Instant> matchingSince,
        @Nullable Instant nextDue) {

    /** {@code earlier} is the {@link #matchingSince} of the incident's last routing. */
    public static Routing of(
            IncidentEvent event, Configuration configuration, Map<String, Instant> earlier, Instant at) {
        Set<String> receivers = new HashSet<>();
        if (configuration.routes().isEmpty() && event.incident().severity().isAlarming()) {
            configuration.receivers().forEach(receiver -> receivers.add(receiver.name()));
        }
        Map<String, Instant> since = new HashMap<>();
        Instant nextDue = null;
        for (Route route : configuration.routes()) {
            if (!matches(route, event)) {
                continue;
            }
            if (!route.delay().isZero()) {
                Instant due = since.computeIfAbsent(
                                key(route), key -> earlier.getOrDefault(key, Comparators.min(event.timestamp(), at)))
                        .plus(route.delay());
                if (due.isAfter(at)) {
                    nextDue = nextDue == null ? due : Comparators.min(nextDue, due);
                    continue;
                }
            }
            receivers.addAll(route.receivers());
        }
        return new Routing(receivers, since, nextDue);
    }

    /** Only a route that names the severity sends {@code info}. */
    private static boolean matches(Route route, IncidentEvent event) {
        Incident incident = event.incident();
        List<Name> names = event.names();
        Route.Match unless = route.unless();
        return (incident.severity().isAlarming() || !route.match().severity().isEmpty())
                && route.match().covers(incident, names)
                && (unless == null || !unless.coversAll(incident, names));
    }

    /** A route is known by its conditions, so moving it or changing its receivers does not restart the wait. */
    private static String key(Route route) {
        return UUID.nameUUIDFromBytes(
                        Json.write(Arrays.asList(route.match(), route.unless())).getBytes(UTF_8))
                .toString();
    }
}
