package dev.parallax.collectors.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.lookup.Resolvers;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.collectors.wire.ScriptedServer;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.event.Task;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RequestLimiterTest {
    private static final Target WWW =
            Target.plain(Name.of("www.example.com"), RecordType.A, true, Duration.ofSeconds(30));

    @Test
    void aSwampedVantageTakesOnlyWhatDoesNotAskItsResolvers() throws IOException {
        try (var client = new DnsClient();
                var server = new ScriptedServer()) {
            List<Resolvers> vantages = Stream.of(Vantage.Kind.PUBLIC, Vantage.Kind.VPC)
                    .map(kind ->
                            new Resolvers(client, SampleFacts.vantage(kind, server.address()), 1, Duration.ofHours(1)))
                    .toList();
            Task trace = new Task.TraceName("public", WWW.question());
            Task inside = new Task.LookUp("vpc", WWW);
            List<Task> tasks = List.of(new Task.LookUp("public", WWW), trace, inside);
            assertThat(RequestLimiter.withinBudget(vantages, tasks)).isEqualTo(tasks);

            for (int i = 0; i < 1000; i++) {
                var unused = vantages.get(0).observeNow(WWW);
            }

            assertThat(RequestLimiter.withinBudget(vantages, tasks)).containsExactly(trace, inside);
        }
    }
}
