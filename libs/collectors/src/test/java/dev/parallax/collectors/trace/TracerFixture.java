package dev.parallax.collectors.trace;

import com.google.common.collect.Iterables;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a world of its own, and a tracer whose every query stays inside it. */
abstract class TracerFixture {
    static final String ADDRESS = "198.51.100.10";

    final World world = World.start(Clock.systemUTC());
    final Queue<Delegation> delegations = new ConcurrentLinkedQueue<>();

    private final DnsClient client = new DnsClient();
    private final StringBuilder dnsSection = new StringBuilder(world.dnsSection());

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        client.close();
        world.close();
    }

    /** Adds an address to those that the world has. */
    void redirect(String address, Object socket) {
        dnsSection.append("    '%s': '%s'\n".formatted(address, socket));
    }

    /** Puts these in place of the world's one root server. */
    void roots(String... addresses) {
        int start = dnsSection.indexOf("root-servers:");
        dnsSection.replace(
                start, dnsSection.indexOf("\n", start), "root-servers: ['" + String.join("', '", addresses) + "']");
    }

    Tracer tracer() {
        return tracer(Duration.ofSeconds(10));
    }

    Tracer tracer(Duration timeout) {
        try {
            Path file = Files.writeString(directory.resolve("parallax.yaml"), dnsSection);
            Configuration.Dns dns =
                    ConfigurationFile.read(file, Purpose.CHECK, Map.of()).dns();
            return new Tracer(
                    "public",
                    new NameServerClient(client, dns, 1000, timeout, Duration.ofMillis(10)),
                    delegations::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Trace trace(String name) {
        return tracer().trace(question(name)).join();
    }

    Delegation delegation(String zone) {
        return Iterables.getOnlyElement(delegations.stream()
                .filter(cut -> cut.zone().equals(Name.of(zone)))
                .toList());
    }

    NameServer rootServer() {
        return world.root().servers().get(0);
    }

    static Question question(String name) {
        return new Question(Name.of(name), RecordType.A);
    }

    static Trace.Step last(Trace trace) {
        return Iterables.getLast(trace.steps());
    }

    /** What the last zone's servers said, each distinct reply once. */
    static List<String> said(Trace trace) {
        return last(trace).replies().stream()
                .map(reply -> reply.outcome().gist())
                .toList();
    }

    static List<Name> names(String... names) {
        return Stream.of(names).map(Name::of).toList();
    }
}
