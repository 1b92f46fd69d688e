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
record Faults(Fleet fleet, Internet internet, Table table) {
    private static final int SINGLE_FAULTS = 40;
    private static final long INTERVAL_SECONDS = Options.INTERVAL.toSeconds();

    /** Records are deleted one after another over an interval, far apart among the names, and so overlap. */
    void single(int names) throws Exception {
        Map<String, Long> begun = new LinkedHashMap<>();
        for (int fault = 0; fault < SINGLE_FAULTS; fault++) {
            // Neither in the large zone, nor rotating.
            int number = fault * (names / SINGLE_FAULTS) / 10 * 10 + 5;
            begun.put(Internet.name(number), System.nanoTime());
            internet.deleteRecord(number);
            Thread.sleep(Options.INTERVAL.toMillis() / SINGLE_FAULTS);
        }
        Waiting.patiently("an alert for each deleted record")
                .pollInterval(Duration.ofSeconds(1))
                .until(() ->
                        begun.keySet().stream().allMatch(name -> opening(name).isPresent()));
        List<Double> seconds = new ArrayList<>();
        begun.forEach((name, start) -> seconds.add((opening(name).orElseThrow().arrivedAtNanos() - start) / 1e9));
        long right = begun.keySet().stream()
                .filter(name -> opening(name).orElseThrow().title().endsWith(" record-missing"))
                .count();
        Spread spread = new Spread(seconds);
        table.row(
                "One fault under that load, to the webhook",
                text("%d s at the 95th percentile", INTERVAL_SECONDS + 5),
                text(
                        "%.1f s (median %.1f, worst %.1f); %d of %d with the right cause",
                        spread.percentile(95), spread.percentile(50), spread.percentile(100), right, SINGLE_FAULTS),
                spread.percentile(95) <= INTERVAL_SECONDS + 5 && right == SINGLE_FAULTS);
    }

    private Optional<Inbox.Post> opening(String name) {
        return fleet.webhook.posts().stream()
                .filter(post -> isOpening(post)
                        && Streams.stream(post.json().at("/data/names"))
                                .anyMatch(each -> each.asText().equals(name)))
                .findFirst();
    }

    /** Goes on watching until every name has failed at every vantage, when a second incident would have shown. */
    void delegation() throws Exception {
        long incidentsBefore = fleet.incidents();
        int postsBefore = fleet.webhook.posts().size();
        long start = System.nanoTime();
        int names = internet.breakDelegation();
        Thread.sleep(Options.INTERVAL.plusSeconds(20).toMillis());
        Inbox.Post first = fleet.webhook.post(postsBefore);

        double seconds = (first.arrivedAtNanos() - start) / 1e9;
        long incidents = fleet.incidents() - incidentsBefore;
        List<Inbox.Post> posts =
                fleet.webhook.posts().stream().skip(postsBefore).toList();
        long alerts = posts.stream().filter(Faults::isOpening).count();
        JsonNode incident =
                fleet.api().get("incidents/" + first.json().at("/data/id").asText());
        int reach = incident.path("nameCount").asInt();
        table.row(
                text("One bad delegation over %,d of those names", names),
                text("One incident and one alert, within %d s", INTERVAL_SECONDS + 10),
                text(
                        "%d incident (%s, %,d names) and %d alert after %.1f s, then %d updates",
                        incidents, incident.path("cause").asText(), reach, alerts, seconds, posts.size() - alerts),
                incidents == 1
                        && alerts == 1
                        && reach == names
                        && incident.path("subject").asText().equals(Internet.LARGE_ZONE)
                        && seconds <= INTERVAL_SECONDS + 10);
    }

    private static boolean isOpening(Inbox.Post post) {
        return post.json().path("type").asText().equals("incident.opened");
    }
}
