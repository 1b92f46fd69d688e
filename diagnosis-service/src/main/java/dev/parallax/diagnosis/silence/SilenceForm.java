package dev.parallax.diagnosis.silence;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.parallax.core.config.Route;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Silence;
import dev.parallax.engine.catalogue.Catalogue;
import java.net.IDN;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a silence of what someone asked for, and refuses one that would mute nothing, or everything by accident. */
final class SilenceForm {
    private static final int MOST_VALUES = 100;
    private static final int LONGEST_VALUE = 300;
    private static final int LONGEST_REASON = 1_000;
    private static final int LONGEST_BY = 200;
    private static final Pattern GLOB = Pattern.compile("[a-z0-9*._-]+");

    private SilenceForm() {}

    static Silence of(SilenceRequest request, Instant now) {
        Route.Match given = request.match();
        Route.Match match = new Route.Match(
                values("cause", given.cause(), SilenceForm::cause),
                values("subject", given.subject(), UnaryOperator.identity()),
                values("scope", given.scope(), UnaryOperator.identity()),
                given.severity().stream().distinct().toList(),
                values("name", given.name(), SilenceForm::glob),
                values("vantage", given.vantage(), UnaryOperator.identity()),
                labels("labels", given.labels()),
                labels("vantageLabels", given.vantageLabels()));
        if (match.equals(Route.Match.ANYTHING)) {
            throw new IllegalArgumentException(
                    "match is empty, and would mute every alert. Give cause, subject, scope,"
                            + " severity, name, vantage, labels or vantageLabels; to mute everything, list all three severities");
        }
        Instant end = request.until().truncatedTo(ChronoUnit.MILLIS);
        if (!end.isAfter(now)) {
            throw new IllegalArgumentException("until must be in the future; it is now " + now);
        }
        Instant from = request.from() == null ? null : request.from().truncatedTo(ChronoUnit.MILLIS);
        if (from != null && !from.isBefore(end)) {
            throw new IllegalArgumentException("from must be before until");
        }
        return new Silence(
                UUID.randomUUID(),
                match,
                now,
                end,
                text("reason", request.reason(), LONGEST_REASON),
                from,
                text("by", request.by(), LONGEST_BY));
    }

    private static @Nullable String text(String field, @Nullable String given, int longest) {
        if (given != null && given.length() > longest) {
            throw new IllegalArgumentException(field + " is longer than " + longest + " characters");
        }
        return given == null || given.isBlank() ? null : given;
    }

    private static List<String> values(String key, List<String> given, UnaryOperator<String> form) {
        refuseExcess(key, given);
        if (given.stream().anyMatch(String::isBlank)) {
            throw new IllegalArgumentException("match." + key + " has an empty value");
        }
        return given.stream().map(String::strip).map(form).distinct().toList();
    }

    private static Map<String, String> labels(String field, Map<String, String> labels) {
        refuseExcess(field, List.copyOf(labels.keySet()));
        refuseExcess(field, List.copyOf(labels.values()));
        if (labels.keySet().stream().anyMatch(key -> key.isBlank() || key.contains("="))) {
            throw new IllegalArgumentException(
                    "match." + field + " has a key that is empty or holds '='; write {\"team\": \"payments\"}");
        }
        return labels;
    }

    private static void refuseExcess(String key, List<String> values) {
        if (values.size() > MOST_VALUES) {
            throw new IllegalArgumentException("match." + key + " has more than " + MOST_VALUES + " values");
        }
        if (values.stream().anyMatch(value -> value.length() > LONGEST_VALUE)) {
            throw new IllegalArgumentException(
                    "match." + key + " has a value of more than " + LONGEST_VALUE + " characters");
        }
    }

    private static String cause(String text) {
        if (Catalogue.rule(text).isEmpty()) {
            throw new IllegalArgumentException("match.cause: '" + Ascii.truncate(text, 100, "...")
                    + "' is not a cause; GET /api/v1/causes lists them");
        }
        return text;
    }

    /** In the form in which incidents hold names. */
    private static String glob(String text) {
        String refusal = "match.name: '" + Ascii.truncate(text, 100, "...")
                + "' is not a name or a pattern such as *.example.com";
        String glob;
        try {
            glob = Name.of(CharMatcher.ascii().matchesAllOf(text) ? text : IDN.toASCII(text))
                    .text();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(refusal, e);
        }
        if (!GLOB.matcher(glob).matches()) {
            throw new IllegalArgumentException(refusal);
        }
        return glob;
    }
}
