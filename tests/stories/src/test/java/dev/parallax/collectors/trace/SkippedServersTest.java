package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.parallax.collectors.tasks.TaskRunner;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.facts.WatchList;
import dev.parallax.engine.inquiry.FactSource;
import dev.parallax.engine.inquiry.OneShotCollection;
import dev.parallax.engine.report.CheckReport;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.stories.causes.Story;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What the rules make of skipped servers. It is in this package to redirect the very roots that traces start from. */
class SkippedServersTest extends Story {
    private static final String PRIVATE = "10.0.0.53";

    private final NameServer hidden = world.nameServer("ns1.example.com");

    @Test
    void aSkippedServerIsABlindSpotAndNoFault() throws InterruptedException {
        domainOn(hidden, world.nameServer("ns2.example.com"));
        watch("www.example.com", "gone.example.com");

        CheckReport report = checkOnDemand();

        assertThat(report.findings()).map(Finding::cause).containsExactly("record-missing");
        assertThat(report.blindSpots()).singleElement().asString().contains(PRIVATE);
        assertThat(hidden.queries()).isEmpty();
    }

    @Test
    void aZoneWhoseServersAreAllSkippedIsNotCalledLame() throws InterruptedException {
        domainOn(hidden);
        watch("www.example.com");

        CheckReport report = checkOnDemand();

        assertThat(report.findings()).map(Finding::cause).isSubsetOf("unexplained");
        assertThat(report.blindSpots()).singleElement().asString().contains(PRIVATE);
        assertThat(hidden.queries()).isEmpty();
    }

    private void domainOn(NameServer... servers) {
        world.delegate(world.zone("example.com", servers))
                .a("www", "198.51.100.10")
                .a("ns1", PRIVATE);
        world.registry("com").a("ns1.example", PRIVATE);
        publicVantage();
    }

    private CheckReport checkOnDemand() throws InterruptedException {
        List<String> redirects = new ArrayList<>(List.of("    %s: '%s'".formatted(PRIVATE, hidden.socket())));
        RootServers.of(List.of())
                .forEach(root -> redirects.add("    '%s': '%s'"
                        .formatted(root.address(), world.root().servers().get(0).socket())));
        Configuration configuration = ConfigurationFile.read(
                write(
                        "default-roots.yaml",
                        contentOf(configurationFile().toFile())
                                .replaceFirst("  root-servers: .*\n", "")
                                .replace("  redirects:", "  redirects:\n" + String.join("\n", redirects))),
                Purpose.CHECK,
                Map.of());
        try (DnsClient client = new DnsClient();
                TaskRunner taskRunner = new TaskRunner(client, configuration.vantages(), configuration)) {
            WatchList watch = WatchList.of(configuration, configuration.targets(), true);
            return CheckReport.of(
                    OneShotCollection.collect(watch, new OnDemand(taskRunner), Duration.ofMinutes(1), clock));
        }
    }

    private record OnDemand(TaskRunner taskRunner) implements FactSource {
        @Override
        public List<Heartbeat> heartbeats() {
            return taskRunner.heartbeats();
        }

        @Override
        public CompletableFuture<Void> perform(String vantage, List<Task> tasks, Consumer<Fact> sink) {
            return taskRunner.perform(
                    List.of(new Task.OnDemand(vantage, UUID.randomUUID(), 0, tasks)),
                    part -> Optional.ofNullable(((CheckPart) part).fact()).ifPresent(sink));
        }

        @Override
        public boolean await(CompletableFuture<?> work, long nanos) {
            work.join();
            return true;
        }

        @Override
        public void stop() {}
    }
}
