package dev.parallax.notifier.routing;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Route;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Decides who is to hear of an incident. */
public final class Routing {
    private Routing() {}

    public static Set<String> receiversOf(Incident incident, Configuration configuration) {
        if (configuration.routes().isEmpty()) {
            return incident.severity().isAlarming()
                    ? configuration.receivers().stream().map(Receiver::name).collect(toSet())
                    : Set.of();
        }
        return configuration.routes().stream()
                .filter(route -> matches(route.match(), incident))
                .flatMap(route -> route.receivers().stream())
                .collect(toSet());
    }

    private static boolean matches(Route.Match match, Incident incident) {
        return (match.severity().isEmpty()
                        ? incident.severity().isAlarming()
                        : match.severity().contains(incident.severity()))
                && allows(match.cause(), incident.cause()::equals)
                && allows(match.subject(), subject -> Name.of(subject).equals(Name.of(incident.subject())))
                && allows(match.scope(), scope -> scope.equals(incident.scope()))
                && allows(match.vantage(), incident.vantages()::contains)
                && allows(match.name(), glob -> incident.names().stream().anyMatch(name -> fits(glob, name)))
                && match.labels().entrySet().stream()
                        .allMatch(label -> incident.labels()
                                .getOrDefault(label.getKey(), List.of())
                                .contains(label.getValue()));
    }

    private static boolean allows(List<String> wanted, Predicate<String> holds) {
        return wanted.isEmpty() || wanted.stream().anyMatch(holds);
    }

    private static boolean fits(String glob, Name name) {
        List<String> parts = Splitter.on('*').splitToList(glob);
        StringBuilder pattern = new StringBuilder(Pattern.quote(parts.get(0)));
        for (int i = 1; i < parts.size(); i++) {
            // The earliest place for an inner part is always good enough. Atomic groups keep many stars from
            // backtracking.
            pattern.append(i < parts.size() - 1 ? "(?>.*?" : "(?:.*")
                    .append(Pattern.quote(parts.get(i)))
                    .append(')');
        }
        return name.text().matches(pattern.toString());
    }
}
