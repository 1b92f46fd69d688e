package dev.parallax.engine.inquiry;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Question;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.name.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each of some names a turn every ten intervals, or every five minutes if that is sooner. */
final class Rota {
    private static final Duration SHORTEST = Duration.ofSeconds(5);
    private static final Duration LONGEST = Duration.ofMinutes(5);
    private static final int INTERVALS = 10;

    private Map<Question, Instant> lastTurn = new HashMap<>();
    private final Set<Question> due = new LinkedHashSet<>();
    private List<Question> names = List.of();
    private Instant firstDue = Instant.MAX;

    static Duration period(List<Target> targets) {
        return Comparators.max(
                SHORTEST,
                targets.stream()
                        .map(target -> target.interval().multipliedBy(INTERVALS))
                        .reduce(LONGEST, Comparators::min));
    }

    boolean serves(List<Question> these) {
        return names.equals(these);
    }

    /** Those that are new to it are due at once. */
    void serve(List<Question> these) {
        Map<Question, Instant> known = lastTurn;
        names = these;
        lastTurn = new HashMap<>();
        these.forEach(question -> lastTurn.put(question, known.getOrDefault(question, Instant.MIN)));
        due.retainAll(lastTurn.keySet());
        firstDue = Instant.MIN;
    }

    /** Makes all of them due. */
    void startOver() {
        lastTurn.clear();
        serve(names);
    }

    /** The names whose turn has come, in that order. The caller removes those that it takes. */
    Set<Question> due(Evidence evidence) {
        Instant now = evidence.now();
        if (!now.isBefore(firstDue)) {
            firstDue = Instant.MAX;
            for (Question question : names) {
                Duration period = period(evidence.watchedQuestions().targets(question));
                Instant next = lastTurn.getOrDefault(question, Instant.MIN).plus(period);
                // Those that are nearly due come along, so that turns gather in few rounds.
                if (next.isBefore(now.plus(period.dividedBy(INTERVALS)))) {
                    due.add(question);
                    lastTurn.put(question, now);
                    next = now.plus(period);
                }
                firstDue = Comparators.min(firstDue, next);
            }
        }
        return due;
    }
}
