package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.fact.Pods;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What in a Corefile makes CoreDNS exit. */
final class StartupFlaws {
    private static final Pattern SYNTAX_ERROR = Pattern.compile("([^/\\s]+):(\\d{1,6}) - Error during parsing");
    private static final String USED_TWICE = "can only be used once";
    private static final List<String> ONCE_IN_A_BLOCK = List.of("hosts", "kubernetes", "forward");

    private StartupFlaws() {}

    /** Pods that are scaled away, unscheduled or out of memory say nothing of the Corefile. */
    static Optional<CorefileFlaw> of(ClusterDnsText core) {
        Pods pods = core.dns().pods();
        boolean exits =
                WorkloadText.isCrashing(pods) && !WorkloadText.reason(pods).equals("OOMKilled");
        return ForwardingLoop.inLog(core)
                .or(() -> syntaxError(core))
                .or(() -> exits ? repeatedPlugin(core).or(() -> loop(core)) : Optional.empty());
    }

    private static Optional<CorefileFlaw> loop(ClusterDnsText core) {
        return ForwardingLoop.among(
                        core,
                        core.corefile().blocks().stream()
                                .flatMap(block -> block.plugins("forward").stream())
                                .toList())
                .map(flaw -> flaw.likelyIf(!core.dns().errors().isEmpty()));
    }

    private static Optional<CorefileFlaw> syntaxError(ClusterDnsText core) {
        for (String error : core.dns().errors()) {
            Matcher place = SYNTAX_ERROR.matcher(error);
            if (place.find()) {
                String key = core.dns().custom().containsKey(place.group(1)) ? place.group(1) : null;
                if (key == null && !place.group(1).equals("Corefile")) {
                    continue;
                }
                int number = Integer.parseInt(place.group(2));
                String text = key == null
                        ? core.dns().corefile()
                        : core.dns().custom().getOrDefault(key, "");
                Stream<String> quoted = text.lines()
                        .skip(Math.max(0, number - 1))
                        .limit(1)
                        .map(line -> "In %s, line %d is \"%s\".".formatted(core.place(key), number, line.strip()));
                return Optional.of(CorefileFlaw.of(
                        core,
                        "cannot parse its configuration, and exits",
                        Stream.concat(Stream.of("Its log says: " + error), quoted)
                                .toList(),
                        core.edit("Correct line " + number, key)));
            }
        }
        return Optional.empty();
    }

    /** Later versions of CoreDNS take several forwards, so a log that gives another reason clears them. */
    private static Optional<CorefileFlaw> repeatedPlugin(ClusterDnsText core) {
        List<String> errors = core.dns().errors();
        for (String name : ONCE_IN_A_BLOCK) {
            Optional<String> logged = errors.stream()
                    .filter(line -> line.contains("plugin/" + name) && line.contains(USED_TWICE))
                    .findFirst();
            Optional<List<Corefile.Plugin>> uses = core.corefile().blocks().stream()
                    .map(block -> block.plugins(name))
                    .filter(plugins -> plugins.size() > 1)
                    .findFirst();
            if (uses.isPresent() && (logged.isPresent() || errors.isEmpty())) {
                return Optional.of(
                        repeated(core, uses.get(), logged).likelyIf(logged.isEmpty() && name.equals("forward")));
            }
        }
        return Optional.empty();
    }

    private static CorefileFlaw repeated(ClusterDnsText core, List<Corefile.Plugin> uses, Optional<String> logged) {
        Corefile.Plugin added = uses.stream()
                .filter(plugin -> plugin.customKey() != null)
                .findFirst()
                .orElse(uses.get(1));
        String verdict = logged.map(line -> "Its log says: " + line)
                .orElse(
                        added.name().equals("forward")
                                ? "Later versions of CoreDNS take several forwards. One that does not logs \"this plugin can only be used once per Server Block\"."
                                : "CoreDNS takes that plugin only once in a block.");
        Stream<String> lines = uses.stream().map(plugin -> core.quote(plugin) + " is in that block.");
        return CorefileFlaw.of(
                core,
                "has %s more than once in a server block, and exits".formatted(added.name()),
                Stream.concat(lines, Stream.of(verdict)).toList(),
                core.edit(
                        "Remove \"%s\", or move it to a server block for the zone that needs it"
                                .formatted(added.text()),
                        added.customKey()));
    }
}
