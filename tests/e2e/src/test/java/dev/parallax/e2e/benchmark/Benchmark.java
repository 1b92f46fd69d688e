package dev.parallax.e2e.benchmark;

import dev.parallax.e2e.benchmark.Options.Part;
import dev.parallax.localfleet.FileTrees;
import dev.parallax.localfleet.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Measures the packaged product against its targets, on loopback. It is not a test: a miss is a row like any other. */
public final class Benchmark {
    private interface Stage {
        void run(Path directory) throws Exception;
    }

    private static final Part[] PLAIN = {Part.GROWTH, Part.STEADY, Part.ROTATING, Part.FAULTS, Part.DELEGATION};

    private final Options options;
    private final Path directory;
    private final Table table = new Table();

    private Benchmark(Options options, Path directory) throws IOException {
        this.options = options;
        this.directory = directory;
    }

    public static void main(String[] arguments) throws IOException {
        Options options;
        try {
            options = Options.fromProperties();
            requireTools(options);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        Path directory = Files.createTempDirectory("parallax-benchmark");
        // Under root, PostgreSQL runs as another user, who must reach its files.
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx--x--x"));
        Table.progress("Logs are in " + directory + " until all is measured");
        Table table = new Benchmark(options, directory).run();
        Path saved = Files.createDirectories(Installation.current().root().resolve("target"))
                .resolve("benchmark.md");
        table.save(saved);
        Table.progress("The table is in " + saved);
        if (table.isComplete()) {
            FileTrees.delete(directory);
        }
        System.exit(table.isComplete() ? 0 : 1);
    }

    private static void requireTools(Options options) {
        if (!Files.exists(Path.of("/proc/self/smaps_rollup"))) {
            throw new IllegalArgumentException("The benchmark needs Linux, whose /proc gives it CPU time and memory");
        }
        options.parts().stream().flatMap(part -> part.tools.stream()).forEach(Tool::path);
    }

    private Table run() {
        stage("idle", own -> new Idle(own, options, table).measure(), Part.IDLE);
        stage("cost", own -> new Cost(own, options, table).plain(), Part.COST);
        stage("chains", own -> new Cost(own, options, table).chained(), Part.CHAINS);
        stage(
                "million",
                own -> new Million(own, options, table).measure(),
                Part.MILLION,
                Part.MILLION_FAULTS,
                Part.MILLION_RESTART);
        stage("real", own -> new RealFleet(own, options, table).measure(), Part.REAL, Part.SWEEP);
        stage("flips", own -> new Flips(own, options, table).measure(), Part.FLIPS);
        stage("check", own -> Check.measure(own, options, table), Part.CHECK);
        stage("plain", own -> Load.measure(own, options, table), PLAIN);
        stage("history", own -> History.measure(own, table), Part.HISTORY);
        stage("nodes", own -> Nodes.measure(own, options.runs(), table), Part.NODES);
        stage("remote", own -> ProbePaths.measure(own, options.runs(), table), Part.REMOTE);
        stage("timings", own -> Timings.measure(own, options.runs(), table), Part.TIMINGS);
        return table;
    }

    /** The parts of one stage share a directory and a fleet. */
    private void stage(String name, Stage stage, Part... parts) {
        if (options.has(parts)) {
            table.measure("The stage `" + name + "`", () -> stage.run(directory.resolve(name)));
        }
    }
}
