package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;
import static java.util.stream.Collectors.joining;

import dev.parallax.e2e.Waiting;
import dev.parallax.e2e.benchmark.Window.Counts;
import dev.parallax.e2e.benchmark.Window.Level;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/** The rows about healthy names: what they cost, and whether the fleet keeps up. */
final class Load {
    /** The sweep's traces of one second, which arrive together. */
    private static final int USUAL_LAG = 50;
    /** Summaries wait for the next heartbeat. */
    private static final int USUAL_REPORTS_WAITING = 2_000;

    private static final double FLAT_MEMORY = 1.1;
    private static final String INVESTIGATIONS = "parallax_investigations_total";

    private final Fleet fleet;
    private final Internet internet;
    private final Table table;
    private @Nullable Window atATenth;

    Load(Fleet fleet, Internet internet, Table table) {
        this.fleet = fleet;
        this.internet = internet;
        this.table = table;
    }

    /** Returns when each has been looked up and the results are stored, or when it is plain that they will not be. */
    void watch(int names, boolean rotation) throws Exception {
        int scheduled = names * Internet.ALL_VANTAGES;
        long rotated = internet.rotatingResolver.rotated();
        fleet.configure(internet.configuration(names, Internet.ALL_VANTAGES, rotation));
        patiently("the probe to have its targets")
                .until(() -> fleet.metrics(Fleet.PROBE).sum("parallax_checks_scheduled") == scheduled
                        && (!rotation || internet.rotatingResolver.rotated() > rotated));
        Thread.sleep(Options.INTERVAL.toMillis());
        try {
            patiently("the first results to be stored").until(() -> {
                Level level = Level.of(fleet);
                return level.lag() <= USUAL_LAG && level.reportsWaiting() <= USUAL_REPORTS_WAITING;
            });
        } catch (ConditionTimeoutException e) {
            Table.progress("The fleet has not caught up, and is measured as it is");
        }
    }

    void fewest() throws Exception {
        watch(Options.FEWEST_NAMES, false);
        probeMemory(Options.FEWEST_NAMES, 200);
    }

    void tenth(int names) throws Exception {
        watch(names / 10, false);
        atATenth = window(names / 10, Options.INTERVAL);
    }

    void steady(int names, Duration length, double exporter) throws Exception {
        Window window = window(names, length);
        double probe = window.checks() / window.cpuSeconds(Fleet.PROBE);
        double whole = window.checks() / window.growth(Counts::fleetCpu);
        table.row(
                "Checks by the probe's count, and queries by the server's",
                text("%,.0f and %,.0f", window.checksByProbe(), window.growth(Counts::queries)));
        table.row(
                "Checks per CPU-second, probe service alone, publishing included",
                "15 × blackbox_exporter",
                text("%,.0f, or %.1f ×", probe, probe / exporter),
                probe >= 15 * exporter);
        table.row(
                "The same for the whole fleet: services, Kafka and PostgreSQL",
                "5 × blackbox_exporter",
                text("%,.0f, or %.1f ×", whole, whole / exporter),
                whole >= 5 * exporter);
        table.row("CPU for each check, and memory", shares(window));
        Keeping keeping = keeping(window);
        table.row(
                text(
                        "%,d names at %d vantages every %d s, for %.0f s",
                        names, Internet.ALL_VANTAGES, Options.INTERVAL.toSeconds(), window.seconds()),
                "99% on time, no false incident, lag and memory flat",
                keeping.figure,
                keeping.met);
        table.row(
                "Storage, and its growth in that time",
                text(
                        "Kafka %,.0f MB (%+,.1f), PostgreSQL %,.0f MB (%+,.1f)",
                        window.last().kafkaBytes() / 1e6,
                        window.growth(Counts::kafkaBytes) / 1e6,
                        window.last().databaseBytes() / 1e6,
                        window.growth(Counts::databaseBytes) / 1e6));
        probeMemory(names, 500);
        if (atATenth != null) {
            Growth.row(table, "the fleet", names, usage(atATenth), usage(window), "cores");
        }
    }

    /** Investigations count from before the first rotation. */
    void rotating(int names, Duration length) throws Exception {
        double before = fleet.metrics(Fleet.DIAGNOSIS).sum(INVESTIGATIONS);
        watch(names, true);
        long rotated = internet.rotatingResolver.rotated();
        Window window = window(names, length);
        double investigations = fleet.metrics(Fleet.DIAGNOSIS).sum(INVESTIGATIONS) - before;
        Keeping keeping = keeping(window);
        table.row(
                text("The same with a tenth of the names rotating at each lookup, for %.0f s", window.seconds()),
                "The same, and no investigation",
                text(
                        "%s; %,.0f investigations after %,d rotated answers",
                        keeping.figure, investigations, internet.rotatingResolver.rotated() - rotated),
                keeping.met && investigations == 0);
        table.row("CPU for each check, and memory, with rotation", shares(window));
    }

    private record Keeping(String figure, boolean met) {}

    private Keeping keeping(Window window) throws Exception {
        long incidents = fleet.incidents();
        return new Keeping(
                text(
                        "%.2f%% on time, %d incidents, lag from %,.0f to %,.0f records, memory from %,.0f to %,.0f MB",
                        100 * window.shareOnTime(),
                        incidents,
                        window.early(Level::lag),
                        window.late(Level::lag),
                        window.early(Level::megabytes),
                        window.late(Level::megabytes)),
                window.shareOnTime() >= 0.99
                        && incidents == 0
                        && window.late(Level::lag) <= window.early(Level::lag) + USUAL_LAG
                        && window.late(Level::reportsWaiting)
                                <= window.early(Level::reportsWaiting) + USUAL_REPORTS_WAITING
                        && window.late(Level::megabytes) <= window.early(Level::megabytes) * FLAT_MEMORY);
    }

    private String shares(Window window) {
        return fleet.processes().entrySet().stream()
                .map(process -> text(
                        "%s %.1f µs, %,d MB",
                        process.getKey(),
                        1e6 * window.cpuSeconds(process.getKey()) / window.checks(),
                        process.getValue().megabytes()))
                .collect(joining("; "));
    }

    private void probeMemory(int names, int target) {
        long peak = fleet.process(Fleet.PROBE).peakResidentMegabytes();
        table.row(
                text("Probe memory at %,d names", names),
                target + " MB resident",
                peak + " MB at its peak",
                peak <= target);
    }

    private Window window(int names, Duration length) throws Exception {
        return Window.watch(fleet, internet.resolver, names * Internet.ALL_VANTAGES, length);
    }

    private static Growth.Usage usage(Window window) {
        return new Growth.Usage(window.growth(Counts::fleetCpu) / window.seconds(), window.late(Level::megabytes));
    }

    private static ConditionFactory patiently(String forWhat) {
        return Waiting.patiently(forWhat).pollInterval(Duration.ofSeconds(1));
    }
}
