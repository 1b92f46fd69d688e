package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.parallax.e2e.Inbox;
import dev.parallax.e2e.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows about faults under load. Times run from just before the change to the webhook's request. */
record Faults(Fleet fleet, Internet internet, Duration interval, Table table) {
    private static final int SINGLE_FAULTS = 40;

    /**
     * Records are deleted one after another over an interval, far apart among the names, and so overlap.
     *
     * @param allowance beyond the interval
     */
    void single(Duration allowance) throws Exception {
        Map<String, Long> begun = new LinkedHashMap<>();
        for (int fault = 0; fault < SINGLE_FAULTS; fault++) {
            // Neither in the large zone, nor rotating.
            int number = fault * (internet.estate.size() / SINGLE_FAULTS) / 10 * 10 + 5;
            begun.put(internet.estate.name(number), System.nanoTime());
            internet.deleteRecord(number);
            Thread.sleep(interval.toMillis() / SINGLE_FAULTS);
        }
        long end = System.nanoTime() + Waiting.PATIENCE.toNanos();
        while (begun.keySet().stream().anyMatch(name -> opening(name).isEmpty()) && System.nanoTime() < end) {
            Thread.sleep(1_000);
        }
        List<Double> seconds = new ArrayList<>();
        begun.forEach((name, start) -> seconds.add(
                opening(name).map(post -> (post.arrivedAtNanos() - start) / 1e9).orElse(Double.POSITIVE_INFINITY)));
        long right = begun.keySet().stream()
                .flatMap(name -> opening(name).stream())
                .filter(post -> post.title().endsWith(" record-missing")
                        && post.json().at("/data/severity").asText().equals("critical"))
                .count();
        Spread spread = new Spread(seconds);
        long target = interval.plus(allowance).toSeconds();
        table.row(
                "One fault under that load, to the webhook",
                text("%d s at the 95th percentile", target),
                text(
                        "%.1f s (median %.1f, worst %.1f); %d of %d critical, with the right cause",
                        spread.percentile(95), spread.percentile(50), spread.percentile(100), right, SINGLE_FAULTS),
                spread.percentile(95) <= target && right == SINGLE_FAULTS);
    }

    /** The judge must load every fact again. It is watched for one more interval, in which a false incident would show. */
    void duringRestart() throws Exception {
        int number = internet.estate.size() / 2 + 7;
        String name = internet.estate.name(number);
        List<String> before = fleet.incidents();
        long start = System.nanoTime();
        fleet.crash(Fleet.DIAGNOSIS);
        internet.deleteRecord(number);
        Inbox.Post alert = Waiting.patiently("the new judge's alert")
                .atMost(Watch.PATIENCE)
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> opening(name), Optional::isPresent)
                .orElseThrow();
        Thread.sleep(interval.toMillis());
        List<String> others = new ArrayList<>(fleet.incidents());
        before.forEach(others::remove);
        others.remove("record-missing " + name);
        table.row(
                "A fault that begins as the judge is killed, to the webhook",
                text(
                        "%.0f s, and the new judge has %,d MB at its peak; besides, %s",
                        (alert.arrivedAtNanos() - start) / 1e9,
                        fleet.process(Fleet.DIAGNOSIS).peakResidentMegabytes(),
                        Table.incidents(others)));
    }

    private Optional<Inbox.Post> opening(String name) {
        return fleet.webhook.posts().stream()
                .filter(post -> isOpening(post)
                        && Streams.stream(post.json().at("/data/names"))
                                .anyMatch(each -> each.asText().equals(name)))
                .findFirst();
    }

    /** Goes on watching until every name has failed at every vantage, when a second incident would have shown. */
    void delegation(Nsd resolver) throws Exception {
        long target = interval.plusSeconds(10).toSeconds();
        int names = internet.zones.namesIn(Estate.LARGE_ZONE);
        int incidentsBefore = fleet.incidents().size();
        int postsBefore = fleet.webhook.posts().size();
        long start = System.nanoTime();
        // The registry points at a server that refuses the zone, and so the resolver fails.
        internet.world.delegate(Estate.LARGE_ZONE, internet.world.nameServer("ns1.old-host.example"));
        resolver.fail(Estate.LARGE_ZONE);
        Thread.sleep(interval.plusSeconds(20).toMillis());
        Inbox.Post first = fleet.webhook.post(postsBefore);

        double seconds = (first.arrivedAtNanos() - start) / 1e9;
        int incidents = fleet.incidents().size() - incidentsBefore;
        List<Inbox.Post> posts =
                fleet.webhook.posts().stream().skip(postsBefore).toList();
        long alerts = posts.stream().filter(Faults::isOpening).count();
        JsonNode incident =
                fleet.api().get("incidents/" + first.json().at("/data/id").asText());
        int reach = incident.path("nameCount").asInt();
        table.row(
                text("One bad delegation over %,d of those names", names),
                text("One incident and one alert, within %d s", target),
                text(
                        "%d incident (%s, %,d names) and %d alert after %.1f s, then %d updates",
                        incidents, incident.path("cause").asText(), reach, alerts, seconds, posts.size() - alerts),
                incidents == 1
                        && alerts == 1
                        && reach == names
                        && incident.path("subject").asText().equals(Estate.LARGE_ZONE)
                        && seconds <= target);
    }

    private static boolean isOpening(Inbox.Post post) {
        return post.json().path("type").asText().equals("incident.opened");
    }
}
