package dev.parallax.cli.demo;

import dev.parallax.core.incident.Incident;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Heals the faults in turn, and brings them back. It goes by the open incidents as well as by the clock, so that on a
 * slow machine no fault is healed before it is found, or back before its incident has closed.
 */
final class FaultRotation {
    static final int FEWEST_OPEN = 5;

    private static final Duration SHORTEST_INCIDENT = Duration.ofSeconds(30);
    private static final Duration BETWEEN_REPAIRS = Duration.ofSeconds(20);
    private static final Duration RESPITE = Duration.ofSeconds(15);

    private final Consumer<String> terminal;
    /** The one that has been broken longest comes first. */
    private final List<Fault> broken = new ArrayList<>();
    /** Each with the last time at which its incident was seen open. */
    private final Map<Fault, Instant> healed = new HashMap<>();

    private Instant nextRepair = Instant.MIN;

    private FaultRotation(Consumer<String> terminal) {
        this.terminal = terminal;
    }

    /** Begins with everything broken. */
    static FaultRotation begin(List<Fault> faults, Consumer<String> terminal) {
        var schedule = new FaultRotation(terminal);
        faults.forEach(schedule::damage);
        return schedule;
    }

    void advance(List<Incident> open, Instant now) {
        healed.replaceAll((fault, seen) -> open.stream().anyMatch(fault::isReportedBy) ? now : seen);
        healed.keySet().stream()
                .filter(fault -> now.isAfter(healed.getOrDefault(fault, now).plus(RESPITE)))
                .toList()
                .forEach(this::damage);
        List<Fault> found = broken.stream()
                .filter(fault -> open.stream().anyMatch(fault::isReportedBy))
                .toList();
        if (found.size() > FEWEST_OPEN && !now.isBefore(nextRepair)) {
            Fault oldest = found.get(0);
            Instant ripe = now.minus(SHORTEST_INCIDENT);
            if (open.stream()
                    .filter(oldest::isReportedBy)
                    .anyMatch(one -> one.openedAt().isBefore(ripe))) {
                repair(oldest, now);
            }
        }
    }

    private void damage(Fault fault) {
        healed.remove(fault);
        broken.add(fault);
        take("BREAK", fault.damage());
    }

    private void repair(Fault fault, Instant now) {
        broken.remove(fault);
        healed.put(fault, now);
        nextRepair = now.plus(BETWEEN_REPAIRS);
        take("HEAL ", fault.repair());
    }

    private void take(String heading, Fault.Step step) {
        step.change().run();
        terminal.accept(heading + "  " + step.story());
    }
}
