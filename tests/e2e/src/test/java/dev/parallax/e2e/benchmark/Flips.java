package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The row about what a weighted CNAME's flips add to the database. It has a small fleet of its own, in which the first
 * sweep is soon through and nothing else grows.
 */
record Flips(Path directory, Options options, Table table) {
    private static final int RECORDS = 400;
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    /**
     * The history keeps a name's changes until it has had each target, and gone back three times. A visit of the sweep
     * brings one every ten intervals, so after twenty visits hardly a name still lacks one of its four targets.
     */
    private static final Duration FIRST_FLIPS = INTERVAL.multipliedBy(200);

    /** What tells growth from a row that is there by chance, such as one in the outbox. */
    private static final double NO_ROWS = 0.005;

    private static final double NO_BYTES = 1;

    /** @param files with dead rows and free space, which a vacuum lets PostgreSQL use again */
    private record Size(long rows, long bytes, long files) {
        static Size of(Fleet fleet) throws SQLException {
            return new Size(
                    fleet.sumOverTables("1"), fleet.sumOverTables("pg_column_size(t.*)"), fleet.databaseBytes());
        }

        Size minus(Size other) {
            return new Size(rows - other.rows, bytes - other.bytes, files - other.files);
        }
    }

    /** Half of the weighted records are listed, and the others are behind discovered names. */
    void measure() throws Exception {
        int half = RECORDS / 2;
        try (var internet = new Internet(directory, Estate.plain(half).chained().leading(1, WeightedZone::name))) {
            var weighted = new WeightedZone(directory, internet, RECORDS);
            Setup setup = new Setup(internet, internet.unbound(), INTERVAL)
                    .vantage(Setup.PUBLIC)
                    .discovering(internet.export())
                    .targets(
                            IntStream.range(half, RECORDS)
                                    .mapToObj(WeightedZone::name)
                                    .toList(),
                            1);
            try (var fleet = new Fleet(directory.resolve("fleet"), setup.yaml())) {
                compare(Watch.begin(fleet, setup), weighted);
            }
        }
    }

    private void compare(Watch watch, WeightedZone weighted) throws Exception {
        Duration warmUp = options.warmUp(15);
        Duration length = options.length(20);
        Thread.sleep(warmUp.toMillis());
        Size still = growth(watch.fleet(), length);
        weighted.startFlipping();
        Size atFirst = growth(watch.fleet(), FIRST_FLIPS);
        long firstFlips = weighted.flips();
        Size extra = growth(watch.fleet(), length).minus(still);
        double flips = (double) (weighted.flips() - firstFlips);
        List<String> incidents = watch.fleet().incidents();
        boolean flipped = flips >= 0.9 * RECORDS * length.dividedBy(INTERVAL);
        table.row(
                "Growth of the database for each flip of a weighted CNAME",
                "None",
                text(
                        "%.3f rows and %.1f bytes in them (%.1f bytes of files), over %,.0f flips of %d records; %s",
                        extra.rows / flips,
                        extra.bytes / flips,
                        extra.files / flips,
                        flips,
                        RECORDS,
                        Table.incidents(incidents)),
                flipped && extra.rows / flips < NO_ROWS && extra.bytes / flips < NO_BYTES && incidents.isEmpty());
        table.row(
                "Its growth before those",
                text(
                        "%,d rows and %,d bytes without flips; %,d rows and %,d bytes over the first %,d flips",
                        still.rows, still.bytes, atFirst.rows, atFirst.bytes, firstFlips));
    }

    private static Size growth(Fleet fleet, Duration length) throws Exception {
        Size before = Size.of(fleet);
        Thread.sleep(length.toMillis());
        return Size.of(fleet).minus(before);
    }
}
