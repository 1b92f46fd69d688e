package dev.parallax.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.e2e.Api;
import dev.parallax.e2e.Inbox;
import dev.parallax.e2e.Launcher;
import dev.parallax.e2e.Scene;
import dev.parallax.e2e.Up;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The rows about a small installation: how long the packaged product takes on the simulated world. */
final class Timings {
    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(2);

    private record Fault(String title, String cause, Runnable begin, Runnable end) {}

    private final Scene scene;
    private final Path directory;
    private final int runs;
    private final Table table;

    private Timings(Scene scene, Path directory, int runs, Table table) {
        this.scene = scene;
        this.directory = directory;
        this.runs = runs;
        this.table = table;
    }

    static void measure(Path directory, int runs, Table table) throws Exception {
        try (var scene = new Scene()) {
            new Timings(scene, Files.createDirectories(directory), runs, table).all();
        }
    }

    private void all() throws Exception {
        // The launcher's first check archives classes in the background, for all later ones.
        check();
        print("`up`, to ready, with a new data directory", starts());
        try (var up = new Up(configuration("fleet"))) {
            up.awaitReady();
            up.api.awaitHealthyNames();
            for (Fault fault : List.of(
                    new Fault(
                            "A deleted record",
                            "record-missing",
                            () -> scene.zone.remove("api"),
                            () -> scene.zone.a("api", Scene.ADDRESS)),
                    new Fault(
                            "A broken delegation",
                            "registrar-ns-mismatch",
                            scene::breakDelegation,
                            scene::repairDelegation),
                    new Fault(
                            "A silent resolver",
                            "resolver-unreachable",
                            scene.inside::stopReplying,
                            scene.inside::recover))) {
                print(
                        fault.title() + ", to the webhook (" + INTERVAL.toSeconds() + " s interval)",
                        alerts(fault, up.api));
            }
        }
        List<Duration> checks = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            checks.add(check());
        }
        print("`check` of one healthy name", checks);
    }

    private List<Duration> starts() throws IOException {
        List<Duration> times = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Path configuration = configuration("start-" + run);
            long start = System.nanoTime();
            try (var up = new Up(configuration)) {
                up.awaitReady();
                times.add(Duration.ofNanos(System.nanoTime() - start));
            }
        }
        return times;
    }

    private List<Duration> alerts(Fault fault, Api api) throws InterruptedException {
        List<Duration> times = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            // After a quiet interval, the fault falls on a random point of the next.
            Thread.sleep(INTERVAL.toMillis() + ThreadLocalRandom.current().nextLong(INTERVAL.toMillis()));
            int next = scene.webhook.posts().size();
            long start = System.nanoTime();
            fault.begin().run();
            Inbox.Post alert = scene.webhook.post(next);
            assertThat(alert.title()).isEqualTo("incident.opened " + fault.cause());
            times.add(Duration.ofNanos(alert.arrivedAtNanos() - start));
            fault.end().run();
            assertThat(scene.webhook.post(next + 1).title()).isEqualTo("incident.resolved " + fault.cause());
            api.awaitHealthyNames();
        }
        return times;
    }

    /** As with no configuration file, but for the roots: one resolver and no provider. */
    private Duration check() throws IOException, InterruptedException {
        Files.writeString(directory.resolve("roots.yaml"), scene.world.dnsSection());
        long start = System.nanoTime();
        Launcher.Run run = new Launcher(directory)
                .run("check", "www.example.com", "--config", "roots.yaml", "--resolver", scene.outside.socket());
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return time;
    }

    /** Each fault is repeated, and as a flapping one it would stay open for minutes. */
    private Path configuration(String name) throws IOException {
        Path file = scene.writeConfiguration(Files.createDirectory(directory.resolve(name)), INTERVAL, DEFAULT_TIMEOUT);
        return Files.writeString(file, "diagnosis: {settle: 0s, flap-window: 0s}\n" + Files.readString(file));
    }

    private void print(String what, List<Duration> times) {
        var seconds =
                new Spread(times.stream().map(time -> time.toMillis() / 1000.0).toList());
        table.row(
                what,
                Table.text("%.2f s (worst of %d: %.2f s)", seconds.percentile(50), runs, seconds.percentile(100)));
    }
}
