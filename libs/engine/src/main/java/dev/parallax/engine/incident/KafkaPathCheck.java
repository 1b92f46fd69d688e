package dev.parallax.engine.incident;

import dev.parallax.core.fact.Echo;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a silent probe from a Kafka outage, by sending echoes through the partition of the probe's heartbeats. */
final class KafkaPathCheck {
    private static final Duration ECHO_EVERY = Duration.ofSeconds(2);
    /** An echo that takes longer shows that Kafka is away, or that its records are not being read. */
    private static final Duration PROMPT = Duration.ofSeconds(6);
    /** Time for a probe to connect again once the way is clear. */
    private static final Duration CLEAR_FOR = Duration.ofSeconds(20);

    /** Time for a new vantage's probe to be deployed and to start. */
    private static final Duration TIME_TO_START = Duration.ofMinutes(2);

    /** Stands for all vantages that have never reported. An echo in their own names would mark them as retired. */
    private static final String UNHEARD = "(unheard)";

    /** For each late vantage, since when its echoes have come back promptly, or the first was sent. */
    private final Map<String, Instant> clearSince = new HashMap<>();

    private final Map<String, Instant> unheardSince = new HashMap<>();
    private final Set<String> blocked = new HashSet<>();
    private Instant nextEchoes = Instant.MIN;

    /** Notes which echoes have come back, and gives those to send now. */
    List<Echo> update(Evidence evidence) {
        Instant now = evidence.now();
        List<String> unheard = evidence.unheardVantages();
        unheardSince.keySet().retainAll(unheard);
        unheard.forEach(vantage -> unheardSince.putIfAbsent(vantage, now));
        List<String> late = Stream.concat(
                        evidence.vantages().stream()
                                .filter(VantageEvidence::isLate)
                                .map(VantageEvidence::name),
                        unheard.isEmpty() ? Stream.empty() : Stream.of(UNHEARD))
                .toList();
        clearSince.keySet().retainAll(late);
        blocked.retainAll(late);
        for (String vantage : late) {
            Instant since = clearSince.computeIfAbsent(vantage, unused -> now);
            if (evidence.facts().isFresh(Echo.key(vantage), now.minus(PROMPT))) {
                blocked.remove(vantage);
            } else if (blocked.contains(vantage) || since.plus(PROMPT).isBefore(now)) {
                blocked.add(vantage);
                clearSince.put(vantage, now);
            }
        }
        if (now.isBefore(nextEchoes)) {
            return List.of();
        }
        nextEchoes = now.plus(ECHO_EVERY);
        return late.stream().map(Echo::new).toList();
    }

    /** Nothing comes through, from any probe or from diagnosis itself. */
    boolean isKafkaDown(Evidence evidence) {
        return !blocked.isEmpty() && evidence.vantages().stream().allMatch(vantage -> blocked.contains(vantage.name()));
    }

    /** Whether a heartbeat of the vantage would have arrived, had it sent one. */
    boolean wouldHaveDelivered(String vantage, Instant now) {
        Instant awaitedSince = unheardSince.get(vantage);
        if (awaitedSince != null) {
            return !awaitedSince.plus(TIME_TO_START).isAfter(now) && wouldHaveDelivered(UNHEARD, now);
        }
        return !clearSince.getOrDefault(vantage, now).plus(CLEAR_FOR).isAfter(now);
    }
}
