package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Severity;
import java.net.IDN;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares and reads {@code routes}. */
final class RoutesSection {
    private static final ValueKey<Route.Match, List<String>> CAUSE =
            Key.list("cause", Forms.WORDS, Route.Match::cause, "A cause's id, such as lame-delegation.");
    private static final ValueKey<Route.Match, List<String>> SUBJECT =
            Key.list("subject", Forms.WORDS, Route.Match::subject, "The zone, name or vantage at fault.");
    private static final ValueKey<Route.Match, List<String>> SCOPE =
            Key.list("scope", Forms.WORDS, Route.Match::scope, "The incident's scope.");
    private static final ValueKey<Route.Match, List<Severity>> SEVERITY = Key.list(
            "severity",
            Form.oneOf(List.of(Severity.values()), Severity::word),
            Route.Match::severity,
            "Without this key, info does not match.");
    private static final ValueKey<Route.Match, List<String>> NAME = Key.list(
            "name",
            Form.text(RoutesSection::glob),
            Route.Match::name,
            "A glob for an affected name, in which * stands for any text.");
    private static final ValueKey<Route.Match, List<String>> VANTAGE =
            Key.list("vantage", Forms.VANTAGE_NAME, Route.Match::vantage, "An affected vantage.");
    private static final ValueKey<Route.Match, Map<String, String>> LABELS =
            Key.of("labels", Forms.LABELS, Route.Match::labels, "For each label, some affected target has it.");
    private static final ValueKey<Route.Match, Map<String, String>> VANTAGE_LABELS = Key.of(
            "vantage-labels", Forms.LABELS, Route.Match::vantageLabels, "An affected vantage has all of these labels.");
    private static final KeySet<Route.Match> MATCH_KEYS =
            new KeySet<>("match", List.of(CAUSE, SUBJECT, SCOPE, SEVERITY, NAME, VANTAGE, LABELS, VANTAGE_LABELS));

    private static final Key<Route> MATCH =
            Key.section("match", MATCH_KEYS, Route::match, "Every key must hold; within a list, one entry is enough.");
    private static final Key<Route> UNLESS = Key.section(
            "unless",
            MATCH_KEYS,
            route -> Objects.requireNonNullElse(route.unless(), Route.Match.ANYTHING),
            "Leaves out an incident if this holds for all of its names and vantages.");
    private static final ValueKey<Route, Duration> FOR = Key.<Route, Duration>of(
                    "for",
                    Forms.DURATION,
                    route -> route.delay().isZero() ? null : route.delay(),
                    "How long an incident must have matched before it is sent.")
            .orElse(Duration.ZERO);
    private static final Key<Route> RECEIVERS = Key.list(
                    "receivers", Forms.TEXT, Route::receivers, "The names of the receivers to send to.")
            .required("the names of one or more receivers");
    static final KeySet<Route> KEYS = new KeySet<>("route", List.of(MATCH, UNLESS, FOR, RECEIVERS));

    private RoutesSection() {}

    static List<Route> read(Setting section, Purpose purpose, Set<String> receivers) {
        return section.items().stream()
                .filter(KEYS::check)
                .map(entry -> new Route(
                        match(MATCH.in(entry), purpose),
                        RECEIVERS.in(entry).list(text -> listed(text, receivers)),
                        unless(UNLESS.in(entry), purpose),
                        FOR.read(entry)))
                .toList();
    }

    private static String listed(String name, Set<String> receivers) {
        if (!receivers.contains(name)) {
            throw new IllegalArgumentException(Wording.quoted(name) + " is not a listed receiver; "
                    + (receivers.isEmpty() ? "list it under 'receivers'" : Wording.choices(name, receivers)));
        }
        return name;
    }

    private static Route.Match match(Setting match, Purpose purpose) {
        MATCH_KEYS.check(match);
        return new Route.Match(
                causes(match, purpose.causes()),
                SUBJECT.read(match),
                SCOPE.read(match),
                SEVERITY.read(match),
                NAME.read(match),
                VANTAGE.read(match),
                LABELS.read(match),
                VANTAGE_LABELS.read(match));
    }

    private static Route.@Nullable Match unless(Setting unless, Purpose purpose) {
        if (!unless.isGiven()) {
            return null;
        }
        Route.Match match = match(unless, purpose);
        if (unless.isMapping() && match.equals(Route.Match.ANYTHING)) {
            unless.error(
                    "has no valid condition, so the route would send nothing; write it like {labels: {team: test}}");
        }
        return match;
    }

    /** An unknown one is only a warning, since the fleet's diagnosis may be newer than this program. */
    private static List<String> causes(Setting match, List<String> known) {
        List<String> causes = CAUSE.read(match);
        for (String cause : causes) {
            if (!known.isEmpty() && !known.contains(cause)) {
                CAUSE.in(match)
                        .report(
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
