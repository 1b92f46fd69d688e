package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The rows about faults that no lookup shows. A random tenth of the zones are signed, from before the fleet starts. */
final class Sweep {
    private static final int ZONES_PER_SIGNED = 10;
    private static final int ZONES_PER_FAULT = 10;
    private static final Duration TARGET = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofSeconds(2);
    private static final Duration LIFETIME = Duration.ofDays(30);
    private static final String LAME = "lame-delegation";
    private static final String EXPIRING = "dnssec-signature-expiring";

    private final Path directory;
    private final Internet internet;
    private final Table table;
    private final Map<String, String> keysByZone = new LinkedHashMap<>();

    Sweep(Path directory, Internet internet, Table table) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.internet = internet;
        this.table = table;
        List<String> zones = internet.zones.own();
        for (String zone : pick(zones, zones.size() / ZONES_PER_SIGNED)) {
            String key = makeKey(zone);
            keysByZone.put(zone, key);
            sign(zone, Duration.ofDays(1));
            String ds = Files.readString(Path.of(key + ".ds")).strip();
            internet.world.parentOf(zone).set(zone + ".", "DS", ds.substring(ds.lastIndexOf('\t') + 1));
        }
    }

    /** All faults begin together, in zones picked at random, so the last to be found has waited for most of a sweep. */
    void measure(Fleet fleet, Duration patience) throws Exception {
        List<String> lame = pick(
                internet.zones.own().stream()
                        .filter(zone -> !keysByZone.containsKey(zone))
                        .toList(),
                ZONES_PER_FAULT);
        List<String> expiring = pick(keysByZone.keySet(), ZONES_PER_FAULT);
        Set<String> before = Set.copyOf(fleet.incidents());
        long start = System.nanoTime();
        lame.forEach(internet.secondary::drop);
        for (String zone : expiring) {
            sign(zone, LIFETIME.minusDays(1));
        }
        List<String> expected = Stream.concat(incidents(LAME, lame), incidents(EXPIRING, expiring))
                .toList();
        Map<String, Double> seconds = new HashMap<>();
        while (!seconds.keySet().containsAll(expected) && System.nanoTime() - start < patience.toNanos()) {
            Thread.sleep(POLL.toMillis());
            fleet.incidents().forEach(incident -> seconds.putIfAbsent(incident, (System.nanoTime() - start) / 1e9));
        }
        List<String> others = seconds.keySet().stream()
                .filter(incident -> !expected.contains(incident) && !before.contains(incident))
                .toList();
        row("One lame server", incidents(LAME, lame).toList(), seconds, others, patience);
        row("An expiring signature", incidents(EXPIRING, expiring).toList(), seconds, others, patience);
    }

    private void row(
            String fault, List<String> expected, Map<String, Double> seconds, List<String> others, Duration patience) {
        List<Double> found = expected.stream()
                .filter(seconds::containsKey)
                .map(seconds::get)
                .sorted()
                .toList();
        table.row(
                text(
                        "%s among %,d names in %,d zones, to the incident",
                        fault, internet.estate.size(), internet.zones.own().size()),
                TARGET.toMinutes() + " minutes",
                text(
                        "%d of %d found within %d s%s; besides, %s",
                        found.size(),
                        expected.size(),
                        patience.toSeconds(),
                        found.isEmpty()
                                ? ""
                                : found.stream()
                                        .map(time -> text("%.0f", time))
                                        .collect(joining(", ", ", after ", " s")),
                        Table.incidents(others)),
                found.size() == expected.size() && Collections.max(found) <= TARGET.toSeconds() && others.isEmpty());
    }

    private static Stream<String> incidents(String cause, List<String> zones) {
        return zones.stream().map(zone -> cause + " " + zone);
    }

    private static List<String> pick(Collection<String> zones, int most) {
        List<String> shuffled = new ArrayList<>(zones);
        Collections.shuffle(shuffled, new Random(1));
        return shuffled.subList(0, Math.min(most, shuffled.size()));
    }

    /** Gives its files' path, without their endings. */
    private String makeKey(String zone) throws IOException {
        Path own = Files.createDirectories(directory.resolve(zone));
        return own.resolve(Tool.LDNS_KEYGEN
                        .runIn(own, "-k", "-a", "ECDSAP256SHA256", zone)
                        .strip())
                .toString();
    }

    private void sign(String zone, Duration age) throws IOException {
        internet.zones.write(zone);
        Instant from = Instant.now().minus(age);
        String file = internet.zones.file(zone).toString();
        Tool.LDNS_SIGNZONE.run(
                "-i",
                "" + from.getEpochSecond(),
                "-e",
                "" + from.plus(LIFETIME).getEpochSecond(),
                "-f",
                file,
                file,
                keysByZone.get(zone));
        internet.reload(zone);
    }
}
