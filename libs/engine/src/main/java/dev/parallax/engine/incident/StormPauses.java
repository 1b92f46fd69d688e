package dev.parallax.engine.incident;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Leaves an incident of very many failing names out of most rounds, so that the rounds stay short for other faults. */
final class StormPauses {
    /** Several times what it takes to judge a failing name. */
    private static final Duration PER_NAME = Duration.ofNanos(1_500_000);

    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST = Duration.ofMinutes(1);

    private final int mostNames;
    private final Map<UUID, Instant> dueAt = new HashMap<>();

    /** An incident with no more failing names than that is judged in every round. */
    StormPauses(int mostNames) {
        this.mostNames = mostNames;
    }

    boolean sitsOut(OpenIncident open, Instant now) {
        return dueAt.getOrDefault(open.incident().id(), now).isAfter(now);
    }

    /** Only one that waits for no investigation may pause. */
    void note(List<Transition> transitions, Instant now) {
        dueAt.values().removeIf(due -> !due.isAfter(now));
        for (Transition transition : transitions) {
            if (transition instanceof Transition.Followed followed
                    && !followed.open().isSettling()) {
                int names = followed.open().tracking().failing().size();
                if (names > mostNames) {
                    dueAt.put(
                            followed.open().incident().id(),
                            now.plus(
                                    Comparators.min(LONGEST, Comparators.max(SHORTEST, PER_NAME.multipliedBy(names)))));
                }
            }
        }
    }
}
