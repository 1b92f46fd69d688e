package dev.parallax.channels.routing;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Route;
import dev.parallax.core.event.IncidentEvent;
import java.util.Set;

/** Decides which receivers are alerted to an incident. */
public final class Routing {
    private Routing() {}

    public static Set<String> receiversOf(IncidentEvent event, Configuration configuration) {
        if (configuration.routes().isEmpty()) {
            return event.incident().severity().isAlarming()
                    ? configuration.receivers().stream().map(Receiver::name).collect(toSet())
                    : Set.of();
        }
        return configuration.routes().stream()
                .filter(route -> matches(route.match(), event))
                .flatMap(route -> route.receivers().stream())
                .collect(toSet());
    }

    /** Only a route that names the severity sends {@code info}. */
    private static boolean matches(Route.Match match, IncidentEvent event) {
        return (event.incident().severity().isAlarming() || !match.severity().isEmpty())
                && match.covers(event.incident(), event.names());
    }
}
