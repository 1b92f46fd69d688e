package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Severity;
import java.net.IDN;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads {@code receivers}, {@code routes} and {@code alerts}. */
record AlertingSections(List<Receiver> receivers, List<Route> routes, Configuration.Alerts alerts) {
    static final AlertingSections NONE = new AlertingSections(List.of(), List.of(), Configuration.Alerts.STANDARD);

    private static final Function<String, Severity> SEVERITY = Forms.oneOf(Severity.values(), Severity::word);

    static AlertingSections read(Setting root, Purpose purpose) {
        UniqueNames names = new UniqueNames();
        List<Receiver> receivers = root.get("receivers").items().stream()
                .flatMap(entry -> ReceiverEntry.read(entry, names).stream())
                .toList();
        List<Route> routes = root.get("routes").items().stream()
                .filter(entry -> entry.hasKeys("match", "receivers"))
                .map(entry -> new Route(
                        match(entry.get("match"), purpose),
                        entry.get("receivers")
                                .required("the names of one or more receivers")
                                .list(text -> listed(text, names.all()))))
                .toList();
        return new AlertingSections(receivers, routes, alerts(root.get("alerts")));
    }

    private static Configuration.Alerts alerts(Setting section) {
        section.hasKeys("remind-every", "heartbeat-url", "heartbeat-every");
        Configuration.Alerts standard = Configuration.Alerts.STANDARD;
        return new Configuration.Alerts(
                section.get("remind-every").as(AlertingSections::periodOrOff).orElse(standard.remindEvery()),
                section.get("heartbeat-url").as(ReceiverEntry::url).orElse(null),
                section.get("heartbeat-every").as(Durations::interval).orElse(standard.heartbeatEvery()));
    }

    private static Duration periodOrOff(String text) {
        return text.strip().equalsIgnoreCase("off") || Durations.parse(text).isZero()
                ? Duration.ZERO
                : Durations.interval(text);
    }

    private static String listed(String name, Set<String> receivers) {
        if (!receivers.contains(name)) {
            throw new IllegalArgumentException(Wording.quoted(name) + " is not a listed receiver; "
                    + (receivers.isEmpty() ? "list it under 'receivers'" : Wording.choices(name, receivers)));
        }
        return name;
    }

    private static Route.Match match(Setting match, Purpose purpose) {
        match.hasKeys("cause", "subject", "scope", "severity", "name", "vantage", "labels");
        return new Route.Match(
                causes(match.get("cause"), purpose.causes()),
                match.get("subject").list(String::strip),
                match.get("scope").list(String::strip),
                match.get("severity").list(SEVERITY),
                match.get("name").list(AlertingSections::glob),
                match.get("vantage").list(Forms::vantageName),
                Forms.labels(match.get("labels")));
    }

    /** An unknown one is only a warning, since the fleet's diagnosis may be newer than this program. */
    private static List<String> causes(Setting setting, List<String> known) {
        List<String> causes = setting.list(String::strip);
        for (String cause : causes) {
            if (!known.isEmpty() && !known.contains(cause)) {
                setting.report(
                        Purpose.Strictness.WARN,
                        Wording.quoted(cause) + " is not a cause, so nothing matches it; "
                                + Wording.nearest(cause, known)
                                        .map(near -> "did you mean '" + near + "'?")
                                        .orElse("docs/causes lists them"));
            }
        }
        return causes;
    }

    /** In the form in which incidents hold names. */
    private static String glob(String text) {
        String glob = text.strip();
        return Name.of(CharMatcher.ascii().matchesAllOf(glob) ? glob : IDN.toASCII(glob))
                .text();
    }
}
