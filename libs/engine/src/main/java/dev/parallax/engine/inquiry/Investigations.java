package dev.parallax.engine.inquiry;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.event.Task;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds each change to an incident back until a fresh look at its names confirms it, or the wait for that ends. */
public final class Investigations {
    /** Longer than the pause between two readings of a provider while an incident is open. */
    static final Duration LONGEST_WAIT = Duration.ofSeconds(25);
    /** Once one name confirms a finding, the others get this long to join its first alert. */
    static final Duration GATHERING = Duration.ofSeconds(1);
    /** More names wait their turn, so that a large outage does not swamp the resolvers' budgets. */
    static final int MOST_AT_ONCE = 300;

    /** How much a change needs. */
    public enum Depth {
        /** A new finding: providers are read at once. */
        FULL,
        /** Another cause or severity for an open incident: providers are read when they are next due. */
        PATIENT,
        /** A recovery, which lookups and traces show. */
        DNS_ONLY
    }

    private final Map<Question, Instant> started = new HashMap<>();
    private final Map<Question, Depth> wanted = new LinkedHashMap<>();
    private final Set<Question> concluded = new HashSet<>();

    /** The names whose wait has ended, each with when it began. Older facts about them must not count. */
    public Map<Question, Instant> overdue(Instant now) {
        return Map.copyOf(Maps.filterValues(started, since -> isOver(since, LONGEST_WAIT, now)));
    }

    /** The names that are being investigated. */
    public Set<Question> underWay() {
        return Set.copyOf(started.keySet());
    }

    /** Forgets them all, when their waits have meant nothing. */
    public void abandon() {
        started.clear();
    }

    /** Whether a change that rests on these names may be made now. If not, they are investigated. */
    public boolean confirms(List<NameEvidence> names, Depth depth) {
        List<NameEvidence> settled = new ArrayList<>();
        List<NameEvidence> open = new ArrayList<>();
        for (NameEvidence name : names) {
            if (started.size() < MOST_AT_ONCE) {
                started.putIfAbsent(name.question(), name.evidence().now());
            }
            Instant since = started.get(name.question());
            if (since != null) {
                wanted.merge(name.question(), depth, Comparators::min);
                (isSettled(name, since, depth) ? settled : open).add(name);
            }
        }
        boolean confirmed = names.isEmpty()
                || (!settled.isEmpty()
                        && (open.isEmpty()
                                || settled.stream()
                                        .anyMatch(name -> isOver(
                                                Objects.requireNonNull(started.get(name.question())),
                                                GATHERING,
                                                name.evidence().now()))));
        if (confirmed) {
            settled.forEach(name -> concluded.add(name.question()));
        }
        return confirmed;
    }

    private static boolean isSettled(NameEvidence name, Instant since, Depth depth) {
        return isOver(since, LONGEST_WAIT, name.evidence().now())
                || Leads.of(name, since).stream()
                        .noneMatch(lead -> lead.essential()
                                && !(depth == Depth.DNS_ONLY && lead.task() instanceof Task.OfProvider));
    }

    private static boolean isOver(Instant since, Duration wait, Instant now) {
        return !since.plus(wait).isAfter(now);
    }

    /** Ends a round of judging: drops what no change waits for any more, and plans requests for the rest. */
    public void plan(Evidence evidence, RequestPlanner planner) {
        started.keySet().removeIf(question -> !wanted.containsKey(question) || concluded.contains(question));
        Set<Name> parents = new HashSet<>();
        started.forEach((question, since) -> evidence.name(question).ifPresent(name -> {
            planner.add(Leads.of(name, since), wanted.get(question) == Depth.FULL);
            if (since.equals(evidence.now()) && !name.symptoms().isEmpty() && wanted.get(question) == Depth.FULL) {
                parents.add(question.name().parent());
            }
        }));
        if (!parents.isEmpty()) {
            lookAtSiblings(evidence, parents, planner);
        }
        wanted.clear();
        concluded.clear();
    }

    /** Names fail one by one as their turns come. Asking the neighbours now lets the first alert show the true reach. */
    private static void lookAtSiblings(Evidence evidence, Set<Name> parents, RequestPlanner planner) {
        Instant recently = evidence.now().minus(Duration.ofSeconds(5));
        parents.stream()
                .flatMap(parent ->
                        evidence.watchedQuestions().childrenOf(parent).stream().limit(2L * MOST_AT_ONCE))
                .flatMap(question -> evidence.name(question).stream())
                .filter(name -> name.symptoms().isEmpty())
                .limit(MOST_AT_ONCE)
                .forEach(name -> planner.add(
                        name.liveVantages().stream()
                                .map(vantage -> new Lead(
                                        new Task.LookUp(vantage.name(), name.targetAt(vantage)), recently, false))
                                .toList(),
                        false));
    }
}
