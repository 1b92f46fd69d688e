package dev.parallax.diagnosis.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.watch.AskedName;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.engine.evidence.facts.WatchList;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.inquiry.OneShotCollection;
import dev.parallax.engine.report.CheckReport;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FleetProbesTest {
    private static final Duration INTERVAL = Duration.ofSeconds(30);
    private static final ServerAddress RESOLVER = ServerAddress.parse("192.0.2.53");
    private static final AskedName WWW = new AskedName(TypedName.parse("www.example.com"), null);

    private final SteppedClock clock = new SteppedClock();
    private final List<Task.OnDemand> sent = new ArrayList<>();
    private final Queue<CheckPart> waiting = new ArrayDeque<>();
    private final FleetVantages fleetVantages = new FleetVantages(
            Configuration.EMPTY,
            List.of(
                    announced("east", Vantage.Kind.PUBLIC, 1),
                    announced("west", Vantage.Kind.PUBLIC, 1),
                    announced("vpc-a", Vantage.Kind.VPC, 60)),
            clock.instant());

    @Test
    void anErrandEndsWhenAllItsPartsHaveComeInAnyOrderAndEachCountsOnce() throws InterruptedException {
        FleetProbes probes = probes(errand -> {});
        List<Fact> facts = new ArrayList<>();
        Fact pulse = new Pulse("east", List.of());
        CompletableFuture<Void> done = probes.perform("east", List.of(), facts::add);
        UUID check = sent.get(0).check();

        waiting.addAll(List.of(
                new CheckPart(check, 0, 2, null),
                new CheckPart(check, 0, 1, pulse),
                new CheckPart(check, 0, 1, pulse)));
        assertThat(probes.await(done, 1)).isFalse();
        waiting.add(new CheckPart(check, 0, 0, null));

        assertThat(probes.await(done, 1)).isTrue();
        assertThat(facts).containsExactly(pulse);
    }

    @Test
    void aProbeThatHasDiedIsNamedAndAnotherTakesItsTrace() throws InterruptedException {
        FleetProbes probes = probes(errand -> {
            if (errand.vantage().equals("west")) {
                answer(errand);
                clock.advance(FleetProbes.TO_BEGIN.plusSeconds(1));
            }
        });
        WatchList watch = new WatchList(
                WWW.targets(List.of(), INTERVAL),
                List.of(),
                fleetVantages.liveNames(),
                List.of(),
                Duration.ZERO,
                true,
                null);

        Evidence evidence = OneShotCollection.collect(watch, probes, Duration.ofMinutes(2), clock);

        assertThat(fleetVantages.unanswered(evidence).values())
                .containsExactly(
                        new BlindSpot("vantage:east", "its probe did not answer in time"),
                        new BlindSpot("vantage:vpc-a", "its probe is silent"));
        assertThat(CheckReport.of(evidence).results())
                .map(CheckReport.Result::vantage)
                .containsExactly("west");
        assertThat(sent.stream().flatMap(errand -> errand.tasks().stream()))
                .contains(new Task.TraceName("west", new Question(WWW.name(), RecordType.A)));
    }

    @Test
    void fromChoosesVantagesAndAnUnknownOneIsRefused() {
        assertThat(fleetVantages.narrowed(WWW, WWW.targets(List.of(), INTERVAL), List.of("public"), INTERVAL))
                .flatMap(Target::from)
                .containsExactly("east", "west");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fleetVantages.requireKnown(List.of("vpc", "north")))
                .withMessageContainingAll("'north'", "east, west and vpc-a");
    }

    private FleetProbes probes(Consumer<Task.OnDemand> probe) {
        return new FleetProbes(
                fleetVantages.live(),
                request -> {
                    Task.OnDemand errand = (Task.OnDemand) request.tasks().get(0);
                    sent.add(errand);
                    probe.accept(errand);
                },
                check -> Stream.generate(waiting::poll)
                        .takeWhile(Objects::nonNull)
                        .toList(),
                clock);
    }

    /** Answers lookups, and has nothing to say to the rest. */
    private void answer(Task.OnDemand errand) {
        int number = 0;
        waiting.add(new CheckPart(errand.check(), errand.errand(), number++, null));
        if (errand.tasks().get(0) instanceof Task.LookUp lookUp) {
            Outcome answer = new Outcome.Answer(List.of(), List.of("198.51.100.10"), 60);
            Fact seen = new Observation(
                    errand.vantage(),
                    lookUp.target().question(),
                    WWW.name(),
                    List.of(new Observation.Lookup(RESOLVER, answer, 1)));
            waiting.add(new CheckPart(errand.check(), errand.errand(), number++, seen));
        }
        waiting.add(new CheckPart(errand.check(), errand.errand(), number, null));
    }

    private VantageStore.Announced announced(String name, Vantage.Kind kind, int secondsAgo) {
        Vantage vantage = new Vantage(name, kind, null, Map.of(), ResolvConf.of(List.of(RESOLVER)), List.of(), false);
        return new VantageStore.Announced(
                new Heartbeat(vantage, List.of(), false, null), clock.instant().minusSeconds(secondsAgo), List.of());
    }
}
