package dev.parallax.diagnosis.store;

import static dev.parallax.diagnosis.store.Samples.answer;
import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.heartbeat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.parallax.core.fact.Claims;
import dev.parallax.core.fact.Echo;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.fact.Report;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.watch.Vantage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VantageStoreTest extends FreshTables {
    private static final BlindSpot DENIED = new BlindSpot("aws-prod", "access denied");
    private static final BlindSpot BLOCKED = new BlindSpot("trace", "port 53 is blocked");

    private final VantageStore store = new VantageStore();

    @Test
    void blindSpotsStayUntilTheyAreReplaced() {
        Samples.store(
                handle,
                List.of(
                        new Report(heartbeat("public", Vantage.Kind.PUBLIC), at(0), null),
                        new Report(heartbeat("vpc", Vantage.Kind.VPC), at(0), null),
                        new Report(new Pulse("vpc", List.of()), at(0), null)),
                at(1));

        store.replaceBlindSpots(handle, Map.of("public", List.of(BLOCKED, DENIED), "vpc", List.of(BLOCKED)));
        assertThat(blindSpots()).containsExactly(List.of(BLOCKED, DENIED), List.of(BLOCKED));

        store.replaceBlindSpots(handle, Map.of("vpc", List.of(DENIED)));
        assertThat(blindSpots()).containsExactly(List.of(), List.of(DENIED));

        store.replaceBlindSpots(handle, Map.of());
        assertThat(blindSpots()).containsExactly(List.of(), List.of());
    }

    @Test
    void aRetiredVantageLeavesNothingBehindAndTakesNothingOfOthers() {
        List<Fact> own = List.of(
                heartbeat("prod", Vantage.Kind.CLUSTER),
                answer("prod", "www.example.com", "192.0.2.1"),
                new Pulse("prod", List.of()),
                new Claims("prod", 0, "1", List.of()));
        List<Fact> others = List.of(
                heartbeat("prod-2", Vantage.Kind.CLUSTER), answer("prod-2", "prod", "192.0.2.1"), new Echo("prod"));
        List<Fact> all = Stream.concat(own.stream(), others.stream()).toList();
        EvidenceStore evidence = new EvidenceStore();
        List<Report> reports = Lists.transform(all, fact -> new Report(fact, at(0), null));
        Samples.store(handle, reports, at(1));

        store.retire(handle, "prod");

        assertThat(evidence.find(handle, Lists.transform(all, Fact::key)))
                .containsOnlyKeys(Lists.transform(others, Fact::key));
    }

    private List<List<BlindSpot>> blindSpots() {
        return store.all(handle).stream()
                .map(VantageStore.Announced::blindSpots)
                .toList();
    }
}
