package dev.parallax.core.config;

import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.Target;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Reads {@code targets}. */
final class TargetsSection {
    private static final Function<String, RecordType> TYPE = Forms.oneOf(RecordType.values(), RecordType::name);

    private record Listed(Target target, int line) {}

    private final Duration defaultInterval;
    private final ListedVantages vantages;

    private TargetsSection(Duration defaultInterval, ListedVantages vantages) {
        this.defaultInterval = defaultInterval;
        this.vantages = vantages;
    }

    static List<Target> read(Setting section, Duration defaultInterval, ListedVantages vantages) {
        TargetsSection reader = new TargetsSection(defaultInterval, vantages);
        Map<String, Listed> byId = new LinkedHashMap<>();
        for (Setting entry : section.items()) {
            int errors = section.problems().reported();
            Optional<Target> read = entry.isMapping() ? reader.detailed(entry) : reader.plain(entry);
            if (read.isEmpty() || section.problems().reported() > errors) {
                continue;
            }
            Target target = read.get();
            vantages.checkWatched(target, entry);
            Listed first = byId.putIfAbsent(target.id(), new Listed(target, entry.line()));
            if (first != null && !first.target().equals(target)) {
                entry.error("'" + target.id() + "' is already listed on line " + first.line()
                        + (first.target().absolute() == target.absolute()
                                ? " with other settings"
                                : ", and only one of the two ends in a dot")
                        + "; keep one, or give each its own 'from'");
            }
        }
        return byId.values().stream().map(Listed::target).toList();
    }

    private Optional<Target> plain(Setting entry) {
        return entry.as(TypedName::parse)
                .map(typed -> Target.plain(typed.name(), RecordType.A, typed.absolute(), defaultInterval));
    }

    private Optional<Target> detailed(Setting entry) {
        entry.hasKeys("name", "type", "from", "expect", "endpoint", "interval", "max-latency", "labels");
        Setting typeSetting = entry.get("type");
        // After a bad type, TXT takes every entry of expect, which keeps false errors away.
        RecordType type = typeSetting.as(TYPE).orElse(typeSetting.isGiven() ? RecordType.TXT : RecordType.A);
        Optional<TypedName> name =
                entry.get("name").required("a name such as www.example.com").as(text -> TypedName.parse(text, type));
        List<String> from = from(entry.get("from"));
        Expectation expect = Expectation.of(entry.get("expect").list(text -> ExpectEntry.parse(text, type)));
        URI endpoint = entry.get("endpoint").as(TargetsSection::endpoint).orElse(null);
        Duration interval = entry.get("interval").as(Durations::interval).orElse(defaultInterval);
        Duration maxLatency = entry.get("max-latency").as(Durations::positive).orElse(null);
        Map<String, String> labels = Forms.labels(entry.get("labels"));
        return name.map(typed ->
                new Target(typed.name(), type, typed.absolute(), from, expect, endpoint, interval, maxLatency, labels));
    }

    private List<String> from(Setting setting) {
        SortedSet<String> from = new TreeSet<>();
        for (Setting item : setting.items()) {
            item.as(TargetsSection::selector).ifPresent(selector -> {
                vantages.checkSelector(selector, item);
                from.add(selector);
            });
        }
        return List.copyOf(from);
    }

    private static String selector(String text) {
        int equals = text.indexOf('=');
        if (equals < 0) {
            return Forms.vantageName(text);
        }
        String key = text.substring(0, equals).strip();
        String value = text.substring(equals + 1).strip();
        if (key.isEmpty() || value.isEmpty()) {
            throw new IllegalArgumentException(Wording.quoted(text) + " is not a label; write it like env=prod");
        }
        return key + "=" + value;
    }

    private static URI endpoint(String text) {
        URI url = Forms.url(text, List.of("https", "http", "tcp"), "https://host/path or tcp://host:port");
        if (url.getScheme().equals("tcp") && (url.getPort() < 0 || url.getPath().length() > 1)) {
            throw new IllegalArgumentException("a tcp endpoint has a port and no path; write it like tcp://host:5432");
        }
        return url;
    }
}
