package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import dev.parallax.e2e.benchmark.Options.Part;
import java.nio.file.Path;
import java.time.Duration;

/** The rows about a million names, which the fleet discovers from zone files. */
record Million(Path directory, Options options, Table table) {
    private static final int NAMES = 1_000_000;
    private static final Duration INTERVAL = Duration.ofSeconds(60);
    private static final int MOST_MEGABYTES = 6_000;

    void measure() throws Exception {
        try (var internet =
                new Internet(directory, Estate.plain(options.names(NAMES)).inManyZones())) {
            Setup setup = new Setup(internet, internet.load("resolver"), INTERVAL)
                    .vantage(Setup.PUBLIC)
                    .discovering(internet.export());
            try (var fleet = new Fleet(directory.resolve("fleet"), setup.yaml())) {
                Watch watch = Watch.begin(fleet, setup);
                String names = text(
                        "%,d names, discovered from %,d zones",
                        internet.estate.size(), internet.zones.own().size());
                table.row(
                        names + ", from a ready fleet",
                        text(
                                "All watched after %.0f s, and %s",
                                watch.secondsToSchedule(),
                                watch.secondsToStore().isPresent()
                                        ? text(
                                                "stored after %.0f s",
                                                watch.secondsToStore().getAsDouble())
                                        : "never all stored"));
                if (options.has(Part.MILLION)) {
                    steady(names, watch.after(options.warmUp(30), options.length(900)));
                }
                var faults = new Faults(fleet, internet, INTERVAL, table);
                if (options.has(Part.MILLION_FAULTS)) {
                    faults.single(Duration.ofSeconds(10));
                }
                if (options.has(Part.MILLION_RESTART)) {
                    faults.duringRestart();
                }
            }
        }
    }

    private void steady(String names, Window window) {
        long peak = Math.max(
                window.watch().peakMegabytes(),
                window.levels().stream().mapToLong(Level::megabytes).max().orElseThrow());
        table.row(
                text("%s, at one vantage every %d s for %.0f s", names, INTERVAL.toSeconds(), window.seconds()),
                Window.KEEPING_UP + ", in 6 GB",
                text("%s, and %,d MB at its peak since the start", window.keeping(), peak),
                window.keptUp() && peak <= MOST_MEGABYTES);
        table.row("CPU for each check, and memory", window.shares());
        table.row("Storage, and its growth in that time", window.storage());
        double watched = window.watch().setup().checks();
        table.row(
                "The replica that judges, which also stores all results",
                text(
                        "%,.0f names for each GB and %,.0f for each core; a round takes %.1f ms",
                        watched / (window.last().usage().get(Fleet.DIAGNOSIS).megabytes() / 1e3),
                        watched / (window.cpuSeconds(Fleet.DIAGNOSIS) / window.seconds()),
                        window.meanRoundMillis()));
    }
}
