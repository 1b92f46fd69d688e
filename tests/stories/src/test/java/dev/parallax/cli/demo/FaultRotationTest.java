package dev.parallax.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rotation, against a fleet that notices each change after a lag. */
class FaultRotationTest {
    private record Change(boolean broken, Instant at) {}

    private final Map<String, Change> world = new HashMap<>();
    private final Map<String, Incident> open = new HashMap<>();
    private final List<String> told = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private final List<Fault> faults =
            IntStream.range(0, 8).mapToObj(i -> fault("cause-" + i)).toList();
    private final FaultRotation schedule = FaultRotation.begin(faults, told::add);

    @ParameterizedTest
    @ValueSource(ints = {2, 15, 90})
    void everyFaultHealsAndReturnsWhileFiveStayOpenHoweverSlowTheFleetIs(int lagSeconds) {
        for (int second = 0; second < 3_600; second++) {
            step(Duration.ofSeconds(lagSeconds));
            assertThat(second < lagSeconds || open.size() >= 5)
                    .as("at %s: %s", now, told)
                    .isTrue();
        }

        for (Fault fault : faults) {
            String damage = "BREAK  " + fault.damage().story();
            String repair = "HEAL   " + fault.repair().story();
            assertThat(told).containsSubsequence(damage, repair, damage, repair, damage);
        }
    }

    @Test
    void nothingHealsBeforeItIsFound() {
        IntStream.range(0, 600).forEach(second -> step(Duration.ofDays(1)));

        assertThat(told).hasSameSizeAs(faults).allMatch(line -> line.startsWith("BREAK"));
    }

    private void step(Duration lag) {
        now = now.plusSeconds(1);
        world.forEach((cause, change) -> {
            if (!now.isBefore(change.at().plus(lag))) {
                if (change.broken()) {
                    open.computeIfAbsent(cause, unused -> SampleIncidents.open(cause, "example.com", now));
                } else {
                    open.remove(cause);
                }
            }
        });
        schedule.advance(List.copyOf(open.values()), now);
    }

    private Fault fault(String cause) {
        return new Fault(
                cause,
                "example.com",
                new Fault.Step(cause + " comes", () -> change(cause, true)),
                new Fault.Step(cause + " goes", () -> change(cause, false)));
    }

    private void change(String cause, boolean broken) {
        assertThat(open.containsKey(cause))
                .as("the fleet has caught up with %s", cause)
                .isNotEqualTo(broken);
        world.put(cause, new Change(broken, now));
    }
}
