package dev.parallax.collectors.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.ScriptedServer;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.DirectAnswer;
import dev.parallax.core.fact.Trace;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Query;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Rcode;

class TracerTest extends TracerFixture {
    private final Zone zone = world.domain("example.com").a("www", ADDRESS);

    @Test
    void asksEveryServerAtEveryCut() {
        Zone child = world.domain("dev.example.com").a("api", ADDRESS);

        Trace trace = trace("api.dev.example.com");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.REPLIED);
        assertThat(last(trace).zones()).isEqualTo(names(".", "com", "example.com", "dev.example.com"));
        assertThat(said(trace)).containsExactly(ADDRESS);
        assertThat(last(trace).replies().get(0).servers()).map(Name::text).isEqualTo(child.hosts());
        assertThat(zone.servers()).allMatch(server -> wasAsked(server, "dev.example.com", "SOA"));
        assertThat(child.servers()).allMatch(server -> wasAsked(server, "api.dev.example.com", "A"));
        assertThat(delegations).map(Delegation::zone).isEqualTo(names("example.com", "dev.example.com"));
    }

    @Test
    void keepsApartWhatServersSayDifferently() {
        zone.servers().get(1).serve(zone.copy().remove("www"));

        assertThat(said(trace("www.example.com"))).containsExactly(ADDRESS, "NXDOMAIN");
    }

    @Test
    void aDomainUnderASecondLevelRegistryHasThatAsItsParent() {
        world.domain("example.co.uk").a("www", ADDRESS);

        assertThat(said(trace("www.example.co.uk"))).containsExactly(ADDRESS);
        assertThat(delegations)
                .map(Delegation::zone, Delegation::parent)
                .containsExactly(tuple(Name.of("example.co.uk"), Name.of("co.uk")));
    }

    @Test
    void anUnregisteredDomainEndsInItsRegistrysDenial() {
        Trace trace = trace("www.example.org");

        assertThat(last(trace).zone()).hasToString("org");
        assertThat(said(trace)).containsExactly("NXDOMAIN");
    }

    @Test
    void followsAChainAcrossZones() {
        zone.cname("shop", "shop.example.net");
        world.domain("example.net").cname("shop", "edge.example.org");
        world.domain("example.org").a("edge", ADDRESS);

        Trace trace = trace("shop.example.com");

        assertThat(trace.steps()).map(Trace.Step::zone).isEqualTo(names("example.com", "example.net", "example.org"));
        assertThat(said(trace)).containsExactly(ADDRESS);
    }

    @Test
    void aDanglingChainEndsInTheTargetsDenial() {
        zone.cname("shop", "gone.example.com");

        Trace trace = trace("shop.example.com");

        assertThat(trace.steps()).map(Trace.Step::name).isEqualTo(names("shop.example.com", "gone.example.com"));
        assertThat(said(trace)).containsExactly("NXDOMAIN");
    }

    @Test
    void seesALoopAcrossZones() {
        zone.cname("a", "b.example.net");
        world.domain("example.net").cname("b", "a.example.com");

        Trace trace = trace("a.example.com");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.LOOP);
        assertThat(trace.steps()).map(Trace.Step::name).isEqualTo(names("a.example.com", "b.example.net"));
    }

    @Test
    void walksThroughEmptyNamesToADeeperCut() {
        world.domain("a.b.c.example.com").a("www", ADDRESS);

        Trace trace = trace("www.a.b.c.example.com");

        assertThat(last(trace).zones()).endsWith(Name.of("example.com"), Name.of("a.b.c.example.com"));
        assertThat(said(trace)).containsExactly(ADDRESS);
    }

    @Test
    void walksOnWhereAServerWronglyDeniesAnEmptyName() throws IOException {
        Zone child = world.zone("a.b.example.net").a("www", ADDRESS);
        String soa = "example.net 60 SOA ns.example.net admin.example.net 1 1 1 1 60";
        world.registry("net").set("example", "NS", "ns.example.net").a("ns.example", "198.51.100.53");
        try (var parent = new ScriptedServer()) {
            redirect("198.51.100.53", parent.address());
            parent.answers(reply -> switch (reply.name()) {
                case "example.net" -> reply.flag(Flags.AA).answer(soa);
                case "a.b.example.net" ->
                    reply.authority("a.b.example.net 60 NS " + child.hosts().get(0));
                default -> reply.flag(Flags.AA).rcode(Rcode.NXDOMAIN).authority(soa);
            });

            assertThat(said(trace("www.a.b.example.net"))).containsExactly(ADDRESS);
            assertThat(parent.namesAsked()).contains("b.example.net");
        }
    }

    @Test
    void manyNamesShareOneLookAtTheirZone() {
        zone.a("*", ADDRESS);
        Tracer tracer = tracer();

        List<Trace> traces = Futures.each(
                        IntStream.range(0, 50).boxed().toList(), i -> tracer.trace(question("n" + i + ".example.com")))
                .join();

        assertThat(traces).hasSize(50).allMatch(trace -> said(trace).equals(List.of(ADDRESS)));
        assertThat(delegations).hasSize(1);
        // A busy machine may cause retransmissions, of which there are at most two.
        assertThat(zone.servers().get(0).queries())
                .filteredOn(query -> query.type().equals("NS"))
                .hasSizeBetween(1, 3);
    }

    @Test
    void asksIntendedServersToWhichNothingIsDelegated() {
        Zone unused = world.zone("example.net").a("www", ADDRESS);

        DirectAnswer answer = tracer().ask(
                        question("www.example.net"), names(unused.hosts().toArray(String[]::new)))
                .join();

        assertThat(answer.replies()).singleElement().satisfies(reply -> {
            assertThat(reply.servers()).hasSize(2);
            assertThat(reply.outcome().values()).containsExactly(ADDRESS);
        });
    }

    @Test
    void unreachableRootsMakeItBlindAndNotBroken() {
        rootServer().stopReplying();

        Trace trace = tracer(Duration.ofMillis(200))
                .trace(question("www.example.com"))
                .join();

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains("the root servers", "TIMEOUT");
        assertThat(delegations).isEmpty();
    }

    @Test
    void aFirewallThatAnswersForTheRootsMakesItBlind() {
        rootServer().refuse();

        Trace trace = trace("www.example.com");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains("the root servers", "REFUSED");
    }

    @Test
    void givesUpOnAnEndlessChain() {
        IntStream.range(0, 40).forEach(i -> zone.cname("n" + i, "n" + (i + 1) + ".example.com"));

        Trace trace = trace("n0.example.com");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.steps()).hasSize(Tracer.LONGEST_CHAIN);
    }

    @Test
    void givesUpWhenItsQueriesAreSpent() {
        NameServer[] servers = IntStream.range(0, 13)
                .mapToObj(i -> world.nameServer("ns" + i + ".example.net"))
                .toArray(NameServer[]::new);
        world.delegate(world.zone("example.net", servers));

        Trace trace = trace("a.".repeat(100) + "example.net");

        assertThat(trace.ending()).isEqualTo(Trace.Ending.BLIND);
        assertThat(trace.obstacle()).contains(TraceBudget.QUERIES + " queries");
        assertThat(world.nameServers().stream()
                        .mapToLong(
                                server -> server.queries().stream().distinct().count())
                        .sum())
                .isLessThanOrEqualTo(TraceBudget.QUERIES);
    }

    private static boolean wasAsked(NameServer server, String name, String type) {
        return server.queries().contains(new Query(name, type, Query.Transport.UDP));
    }
}
