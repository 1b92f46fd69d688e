package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import dev.parallax.e2e.Launcher;
import dev.parallax.e2e.Scene;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.LaunchCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How cost grows with ten times the names. */
final class Growth {
    record Usage(double cpu, double megabytes) {}

    private Growth() {}

    static void row(Table table, String what, int names, Usage tenth, Usage all, String cpuUnit) {
        double cpu = all.cpu / tenth.cpu;
        double memory = all.megabytes / tenth.megabytes;
        table.row(
                text("From %,d to %,d names, %s", names / 10, names, what),
                "CPU and memory grow at most tenfold",
                text(
                        "CPU %.1f × (%.2f to %.2f %s), memory %.1f × (%,.0f to %,.0f MB)",
                        cpu, tenth.cpu, all.cpu, cpuUnit, memory, tenth.megabytes, all.megabytes),
                cpu <= 10 && memory <= 10);
    }

    static void ofCheck(Path directory, Internet internet, int names, Table table) throws Exception {
        // The launcher's first check runs Java as a child, to note its classes. Later ones become the JVM.
        check(directory, internet, 1);
        row(
                table,
                "`check` at one vantage",
                names,
                check(directory, internet, names / 10),
                check(directory, internet, names),
                "s");
    }

    private static Usage check(Path directory, Internet internet, int names) throws IOException, InterruptedException {
        Path configuration =
                Files.writeString(directory.resolve("check.yaml"), internet.configuration(names, 1, false));
        Path output = directory.resolve("check-" + names + ".log");
        long queries = internet.resolver.queries();
        double before = Proc.endedChildrensCpuSeconds();
        List<String> command =
                List.of(Launcher.script(), "check", "--config", configuration.toString(), "--timeout", "3m");
        ChildProcess check = ChildProcess.start(
                new LaunchCommand(command, Scene.environment(), directory, LaunchCommand.Signal.TERM), output);
        long peak = 0;
        while (check.handle().isAlive()) {
            peak = Math.max(peak, new Proc(check.handle()).peakResidentMegabytes());
            Thread.sleep(20);
        }
        int status = check.awaitExit();
        double cpu = Proc.endedChildrensCpuSeconds() - before;
        long asked = internet.resolver.queries() - queries;
        if (status != 0 || asked < names) {
            throw new IllegalStateException(text(
                    "check of %,d healthy names exited with %d after %,d queries; see %s",
                    names, status, asked, output));
        }
        return new Usage(cpu, (double) peak);
    }
}
