package dev.parallax.engine.inquiry;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.parallax.core.dns.Question;
import dev.parallax.core.event.Task;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.HomeZone;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.folding.Folding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds each change to an incident back until a fresh look at its names confirms it, or the wait for that ends. */
public final class Investigations {
    /** Longer than the pause between two readings of a provider while an incident is open. */
    static final Duration LONGEST_WAIT = Duration.ofSeconds(25);
    /** Once one name confirms a finding, the others get this long to join its first alert. */
    static final Duration GATHERING = Duration.ofSeconds(1);
    /** How much a change needs. */
    public enum Depth {
        /** A new finding: providers are read at once. */
        FULL,
        /** Another cause or severity for an open incident: providers are read when they are next due. */
        PATIENT,
        /** A recovery, which lookups and traces show. */
        DNS_ONLY
    }

    /** Whether a new fault is one incident with others like it. */
    public enum Folds {
        NEVER,
        PERHAPS,
        ALREADY
    }

    private final Map<Question, Instant> started = new HashMap<>();
    private final Map<Question, Depth> wanted = new LinkedHashMap<>();
    private final Set<Question> concluded = new HashSet<>();
    private final Set<Question> toSample = new HashSet<>();
    private final InvestigationShares shares = new InvestigationShares();
    private final ZoneSamples zoneSamples = new ZoneSamples();

    /** The names whose wait has ended, each with when it began. Older facts about them must not count. */
    public Map<Question, Instant> overdue(Instant now) {
        return Map.copyOf(Maps.filterValues(started, since -> isOver(since, LONGEST_WAIT, now)));
    }

    /** The names that are being investigated. */
    public Set<Question> underWay() {
        return Set.copyOf(started.keySet());
    }

    public boolean isUnderWay(Question question) {
        return started.containsKey(question);
    }

    /** When the first of these names' investigations began. */
    public Optional<Instant> beganAt(List<NameEvidence> names) {
        return names.stream()
                .flatMap(name -> Stream.ofNullable(started.get(name.question())))
                .min(Comparator.naturalOrder());
    }

    /** Forgets them all, when their waits have meant nothing. */
    public void abandon() {
        started.clear();
        shares.keepOnly(Set.of());
    }

    /** Whether a change that rests on these names may be made now. If not, they are investigated. */
    public boolean confirms(List<NameEvidence> names, Depth depth) {
        return confirms(names, depth, false);
    }

    /** The same for a new fault, whose zone is sampled too. One that may be folded with others waits to learn of them. */
    public boolean confirmsNew(List<NameEvidence> names, Folds folds) {
        boolean awaited = names.stream()
                .limit(1)
                .anyMatch(name -> !name.symptoms().isEmpty()
                        && zoneSamples.areAwaited(HomeZone.of(name), name.evidence(), !isUnderWay(name.question())));
        return confirms(
                names,
                Depth.FULL,
                (awaited && folds != Folds.NEVER) || (folds == Folds.PERHAPS && isInACrowd(names.get(0))));
    }

    /** Whether enough other failures of its zone are being looked into to make one incident with it. */
    private boolean isInACrowd(NameEvidence name) {
        Instant since = started.get(name.question());
        List<NameEvidence> failing = shares.of(HomeZone.of(name))
                .flatMap(question -> name.evidence().name(question).stream())
                .filter(other -> !other.symptoms().isEmpty())
                .toList();
        return since != null
                && !isOver(since, LONGEST_WAIT, name.evidence().now())
                && failing.size() >= Folding.FEWEST
                && failing.stream().anyMatch(other -> other.symptoms().stream().noneMatch(Symptom::isExamined));
    }

    /** The same for a recovery, where the first name is also asked for many times. One good answer may be luck. */
    public boolean confirmsBySamples(List<NameEvidence> names) {
        names.stream().limit(1).forEach(name -> toSample.add(name.question()));
        return confirms(names, Depth.DNS_ONLY, false);
    }

    private boolean confirms(List<NameEvidence> names, Depth depth, boolean heldBack) {
        List<NameEvidence> settled = new ArrayList<>();
        List<NameEvidence> open = new ArrayList<>();
        for (NameEvidence name : names) {
            if (!isUnderWay(name.question()) && shares.take(name)) {
                started.put(name.question(), name.evidence().now());
            }
            Instant since = started.get(name.question());
            if (since != null) {
                wanted.merge(name.question(), depth, Comparators::min);
                (isSettled(name, since, depth) ? settled : open).add(name);
            }
        }
        boolean confirmed = names.isEmpty()
                || (!heldBack
                        && !settled.isEmpty()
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

    private boolean isSettled(NameEvidence name, Instant since, Depth depth) {
        return isOver(since, LONGEST_WAIT, name.evidence().now())
                || leads(name, since).stream()
                        .noneMatch(lead -> lead.essential()
                                && !(depth == Depth.DNS_ONLY && lead.task() instanceof Task.OfProvider));
    }

    private List<Lead> leads(NameEvidence name, Instant since) {
        List<Lead> usual = Leads.of(name, since);
        return toSample.contains(name.question())
                        && usual.stream().noneMatch(lead -> lead.task() instanceof Task.Sample)
                ? Stream.concat(usual.stream(), Leads.samples(name, since).stream())
                        .toList()
                : usual;
    }

    private static boolean isOver(Instant since, Duration wait, Instant now) {
        return !since.plus(wait).isAfter(now);
    }

    /** Ends a round of judging: drops what no change waits for any more, and plans requests for the rest. */
    public void plan(Evidence evidence, RequestPlanner planner) {
        started.keySet().removeIf(question -> !wanted.containsKey(question) || concluded.contains(question));
        shares.keepOnly(started.keySet());
        started.forEach((question, since) -> evidence.name(question)
                .ifPresent(name -> planner.add(leads(name, since), wanted.get(question) == Depth.FULL)));
        zoneSamples.plan(evidence.now(), planner);
        wanted.clear();
        concluded.clear();
        toSample.clear();
    }
}
