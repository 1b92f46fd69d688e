package dev.parallax.engine.inquiry;

import dev.parallax.core.dns.Question;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Goes round all watched names, a few at a time, and renews the evidence of those that are out of focus. */
final class Sweep {
    /** Long enough for two readings of a provider, the second of which may follow from the first. */
    private static final Duration LONGEST_VISIT = RequestPlanner.PROVIDER_PAUSE.multipliedBy(3);

    private static final int MOST_VISITS = 500;

    private final Consumer<Question> onRenewed;
    private final Map<Question, Instant> visits = new HashMap<>();
    private int position;

    Sweep(Consumer<Question> onRenewed) {
        this.onRenewed = onRenewed;
    }

    void plan(Evidence evidence, int names, RequestPlanner planner) {
        Instant now = evidence.now();
        List<Question> all = evidence.watchedQuestions().questions();
        for (int i = 0; i < Math.min(names, all.size()) && visits.size() < MOST_VISITS; i++) {
            position = (position + 1) % all.size();
            visits.putIfAbsent(all.get(position), now);
        }
        Set<Question> unfinished = new HashSet<>();
        for (NameEvidence name : evidence.focusedOn(visits.keySet()).names()) {
            List<Lead> leads = EvidenceRefresher.due(name, false);
            if (leads.isEmpty()
                    || visits.getOrDefault(name.question(), now)
                            .plus(LONGEST_VISIT)
                            .isBefore(now)) {
                onRenewed.accept(name.question());
            } else {
                unfinished.add(name.question());
                planner.add(leads, false);
            }
        }
        visits.keySet().retainAll(unfinished);
    }
}
