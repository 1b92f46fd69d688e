package dev.parallax.e2e.benchmark;

import com.google.common.collect.ObjectArrays;
import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Collectors;

/** One NSD on loopback, with one server process and no rate limit. */
final class Nsd implements AutoCloseable {
    private static final String SETTINGS = """
            server:
              ip-address: %s@%d
              server-count: 1
              username: ""
              chroot: ""
              database: ""
              zonesdir: "%s"
              pidfile: "%4$s/nsd.pid"
              xfrdfile: "%4$s/xfrd.state"
              xfrdir: "%4$s"
              zonelistfile: "%4$s/zone.list"
              rrl-ratelimit: 0
              rrl-whitelist-ratelimit: 0
              minimal-responses: yes
              receive-buffer-size: 4194304
            remote-control:
              control-enable: yes
              control-interface: "%4$s/control"
            pattern:
              name: served
              zonefile: "%%s.zone"
            pattern:
              name: failing
            """;

    final int port = Ports.free();

    private final String settings;
    private final ChildProcess child;

    Nsd(Path directory, Path zoneFiles, Collection<String> zones) throws IOException {
        Files.createDirectories(directory);
        // Only zones of this list can be changed while it runs.
        Files.writeString(
                directory.resolve("zone.list"),
                zones.stream()
                        .map(zone -> "add " + zone + " served\n")
                        .collect(Collectors.joining("", "# NSD zone list\n# name pattern\n", "")));
        settings = Files.writeString(
                        directory.resolve("nsd.conf"), SETTINGS.formatted(Ports.LOOPBACK, port, zoneFiles, directory))
                .toString();
        child = Tool.NSD.start(directory, "-d", "-c", settings);
        Waiting.patiently("NSD, whose log is in " + directory)
                .failFast(
                        "NSD has exited; its log is in " + directory,
                        () -> !child.handle().isAlive())
                .ignoreException(IllegalStateException.class)
                .until(() -> queries() >= 0);
    }

    /** By its own count, since its start. */
    long queries() {
        return control("stats_noreset")
                .lines()
                .filter(line -> line.startsWith("num.queries="))
                .mapToLong(line -> Long.parseLong(line.substring(line.indexOf('=') + 1)))
                .findFirst()
                .orElseThrow();
    }

    void reload(String zone) {
        control("reload", zone);
    }

    /** From now on it answers SERVFAIL for the zone, of which it has no data. */
    void fail(String zone) {
        control("changezone", zone, "failing");
    }

    private String control(String... command) {
        return Tool.NSD_CONTROL.run(ObjectArrays.concat(new String[] {"-c", settings}, command, String.class));
    }

    @Override
    public void close() {
        child.stop();
    }
}
