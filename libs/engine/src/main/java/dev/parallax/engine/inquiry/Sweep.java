package dev.parallax.engine.inquiry;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Observation;
import dev.parallax.engine.evidence.facts.WatchedQuestions;
import dev.parallax.engine.evidence.name.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each healthy name is visited, since zones and search paths can rot while lookups work. The names in focus,
 * and all of a small installation's, have regular turns. A large one is swept by zone, and slowly by name.
 */
public final class Sweep {
    /** An installation is small up to this many times its steady sample. */
    private static final int SMALL_IN_SAMPLES = 25;

    /** The same in names, for a fleet. */
    public static final int SMALL = SMALL_IN_SAMPLES * Focus.STANDARD_SAMPLE;

    /** Neighbours that are traced together share their zone's inspection, and wake each service once. */
    private static final Duration BATCH = Duration.ofSeconds(5);

    private static final Duration LONGEST_BATCH = Duration.ofSeconds(30);
    private static final int NAMES_PER_SECOND = 10;
    private static final int MOST_VISITS = 1_500;
    private static final int MOST_CHANGED = 1_000;

    private final Focus focus;
    private final Visits visits;
    private final Rota inFocus = new Rota();
    private final Rota others = new Rota();
    private final Set<Question> scouts = new LinkedHashSet<>();
    private final Set<Question> branches = new LinkedHashSet<>();
    private final Set<Question> changed = new LinkedHashSet<>();
    private final Set<Question> visited = new HashSet<>();
    private final ZoneScouts zones = new ZoneScouts(scouts::add, branches::add);

    private @Nullable WatchedQuestions watched;
    private List<Heartbeat> sources = List.of();
    private @Nullable Instant lastBatch;
    private int position = -1;
    private boolean small = true;

    /** {@code onRenewed} gets each name whose evidence has been renewed. */
    public Sweep(Focus focus, Consumer<Question> onRenewed) {
        this.focus = focus;
        this.visits = new Visits(onRenewed);
    }

    /** In a large installation a name whose own record has changed is visited ahead of its turn, for the change log. */
    public void notice(Observation before, Observation after) {
        if (!small
                && changed.size() < MOST_CHANGED
                && before.outcome() instanceof Outcome.Answer old
                && after.outcome() instanceof Outcome.Answer answer
                && !ownRecord(old).equals(ownRecord(answer))) {
            changed.add(after.question());
        }
    }

    private static List<String> ownRecord(Outcome.Answer answer) {
        return answer.chain().isEmpty()
                ? answer.values()
                : List.of(answer.chain().get(0).target().text());
    }

    /** Takes the names in focus that nothing else keeps fresh. */
    void serve(List<Question> healthy) {
        if (!inFocus.serves(healthy)) {
            inFocus.serve(healthy);
        }
    }

    /** Begins at most that many visits in focus, and as many of other names. */
    void plan(Evidence evidence, int most, RequestPlanner planner) {
        Instant now = evidence.now();
        small = evidence.watchedQuestions().questions().size() <= SMALL_IN_SAMPLES * focus.sampleSize();
        follow(evidence);
        take(inFocus.due(evidence), most).forEach(question -> visits.begin(question, true, now));
        int room = Math.min(most, MOST_VISITS - visits.size());
        List<Question> next = take(small ? others.due(evidence) : scouts, room);
        Duration time = lastBatch == null ? BATCH : Comparators.min(Duration.between(lastBatch, now), LONGEST_BATCH);
        if (!small && time.compareTo(BATCH) >= 0) {
            lastBatch = now;
            zones.advance(evidence, time);
            next.addAll(
                    batch(evidence, (int) Math.min(MOST_VISITS / 2 - visits.size(), pace(most) * time.toSeconds())));
        }
        next.forEach(question -> visits.begin(question, false, now));
        List<Question> ended = visits.plan(evidence, planner);
        if (!small) {
            visited.addAll(ended);
        }
    }

    /** At least half of the names come in their turn. */
    private List<Question> batch(Evidence evidence, int names) {
        List<Question> batch = take(changed, (names + 1) / 2);
        batch.addAll(take(branches, (names + 1) / 2 - batch.size()));
        batch.addAll(inTurn(evidence, names - batch.size()));
        return batch;
    }

    /** In names a second. A budget that is short slows it too. */
    private int pace(int most) {
        return Math.min(NAMES_PER_SECOND, Math.min(most, focus.sampleSize()));
    }

    private void follow(Evidence evidence) {
        if (!evidence.watchedQuestions().equals(watched)) {
            watched = evidence.watchedQuestions();
            others.serve(
                    small
                            ? watched.questions().stream()
                                    .filter(question -> !focus.sample().contains(question))
                                    .toList()
                            : List.of());
        }
        // Another vantage, tracer or provider has evidence to add.
        List<Heartbeat> live = evidence.liveSources();
        if (!live.equals(sources)) {
            sources = live;
            inFocus.startOver();
            others.startOver();
        }
    }

    /** It begins where the clock says, so that a judge that is often replaced still comes to every name. */
    private List<Question> inTurn(Evidence evidence, int names) {
        List<Question> all = evidence.watchedQuestions().questions();
        if (position < 0) {
            position = Math.floorMod(evidence.now().getEpochSecond() * NAMES_PER_SECOND, all.size());
        }
        List<Question> next = new ArrayList<>();
        while (next.size() < names) {
            position = (position + 1) % all.size();
            next.add(all.get(position));
        }
        return next;
    }

    private static List<Question> take(Set<Question> queue, int most) {
        List<Question> taken = new ArrayList<>();
        Iterables.addAll(taken, Iterables.limit(Iterables.consumingIterable(queue), Math.max(0, most)));
        return taken;
    }

    /** The keys of the facts that visits have left behind, which a large installation cannot keep for every name. */
    public List<String> spentFacts(Evidence judged) {
        Set<Question> screened = visited.stream()
                .filter(question -> !focus.isWaiting(question) && !visits.has(question))
                .collect(toSet());
        visited.removeAll(screened);
        return SpentFacts.of(screened, judged);
    }
}
