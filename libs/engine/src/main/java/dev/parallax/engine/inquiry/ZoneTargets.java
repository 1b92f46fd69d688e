package dev.parallax.engine.inquiry;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.core.watch.ZoneLabels;
import dev.parallax.engine.evidence.cloud.Inventories;
import dev.parallax.engine.evidence.facts.SharedParts;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.ListedRecord;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The targets that the zones of one name give, at whichever providers. They are worked out again only after a change. */
final class ZoneTargets {

    private static final Duration TRACED_EVERY = Duration.ofSeconds(5);

    /**
     * What else the targets depend on.
     *
     * @param unlisted the providers whose zones are not known now
     */
    record Circumstances(List<Vantage> vantages, Duration interval, Set<String> unlisted) {}

    /** A new record, which no resolver is asked for until its servers have it: the denial would be cached. */
    private record Awaited(Target target, boolean traceable, Instant until) {}

    /** What must be remembered of a record as it was last listed. */
    private record Listed(long ttl, boolean hidesTargets) {}

    private final Consumer<Question> onChange;
    private Map<ZoneListing.Key, Target> targets = new LinkedHashMap<>();

    /** Every {@code from} that the targets have had. */
    private final Set<List<String>> places = new LinkedHashSet<>();

    private Map<ZoneListing.Key, Awaited> awaited = new LinkedHashMap<>();

    /** Until when a changed record's former values are right too. After a restart that wait begins again. */
    private Map<ZoneListing.Key, Former> formers = new HashMap<>();

    private record Former(List<String> listed, Instant until) {}

    private Set<ZoneListing.Key> unproven = new LinkedHashSet<>();
    private List<ZoneListing> listings = List.of();

    private Map<ZoneListing.Key, Listed> lastListed = Map.of();

    private Set<Name> hiding = Set.of();

    private @Nullable Circumstances circumstances;
    private Instant dueAt = Instant.MAX;

    /** {@code onChange} gets each question whose targets have changed. */
    ZoneTargets(Consumer<Question> onChange) {
        this.onChange = onChange;
    }

    /** Takes a target from before this process. */
    void recall(Target target) {
        put(ZoneListing.Key.of(target), target);
    }

    Stream<Target> targets(Question question) {
        return places.stream()
                .map(from -> targets.get(new ZoneListing.Key(question, from)))
                .filter(Objects::nonNull);
    }

    int size() {
        return targets.size() + awaited.size();
    }

    boolean hidesTargets(Name name) {
        return hiding.contains(name);
    }

    boolean isUpToDate(List<ZoneListing> now, Circumstances given, Instant time) {
        return now.equals(listings) && given.equals(circumstances) && time.isBefore(dueAt);
    }

    /** {@code settled} are the providers whose further records are new ones. */
    void follow(
            List<ZoneListing> now, Circumstances given, Set<String> settled, Inventories inventories, Instant time) {

        listings = now;
        circumstances = given;
        Map<ZoneListing.Key, ZoneListing.Wanted> wanted = new LinkedHashMap<>();
        now.forEach(listing -> listing.addTo(wanted, inventories));

        Map<ZoneListing.Key, Target> before = targets;
        Map<ZoneListing.Key, Awaited> awaitedBefore = awaited;
        Map<ZoneListing.Key, Former> formersBefore = formers;
        ListMultimap<Question, Target> byQuestion = Multimaps.index(before.values(), Target::question);
        targets = new LinkedHashMap<>();
        awaited = new LinkedHashMap<>();
        formers = new HashMap<>();
        unproven = new LinkedHashSet<>();
        wanted.forEach((key, record) -> {
            List<Target> earlier = byQuestion.get(key.question());
            Target bare = target(
                    key,
                    expectation(key, record.check(), before.get(key), formersBefore.get(key), time),
                    given.interval(),
                    Map.of());
            Target target = labelled(
                    bare, ZoneLabels.withUnproven(record.labels(), unprovenAt(bare, earlier, given.vantages())));
            if (earlier.isEmpty() && settled.contains(record.provider())) {
                Awaited waiting = awaitedBefore.get(key);
                awaited.put(
                        key,
                        new Awaited(
                                target,
                                !record.zone().isPrivate(),
                                waiting != null ? waiting.until : time.plus(ListedRecord.PROPAGATION)));
            } else if (target.equals(before.get(key))) {
                // The watch holds that one.
                put(key, before.getOrDefault(key, target));
            } else {
                change(key, target);
            }
        });
        before.forEach((key, target) -> {
            if (!targets.containsKey(key)) {
                if (mayStillBeListed(target, given)) {
                    put(key, target);
                } else {
                    onChange.accept(key.question());
                }
            }
        });
        // A zone passes through "not known in full" with each change, which must not start the waits again.
        awaitedBefore.forEach((key, waiting) -> {
            if (!wanted.containsKey(key) && mayStillBeListed(waiting.target, given)) {
                awaited.put(key, waiting);
            }
        });
        formersBefore.forEach((key, former) -> {
            if (!wanted.containsKey(key) && targets.containsKey(key)) {
                formers.put(key, former);
            }
        });
        remember(wanted);
        dueAt = formers.values().stream()
                .map(Former::until)
                .filter(time::isBefore)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    private void remember(Map<ZoneListing.Key, ZoneListing.Wanted> wanted) {
        Map<ZoneListing.Key, Listed> listed = new HashMap<>();
        wanted.forEach((key, record) -> listed.put(
                key,
                SharedParts.one(new Listed(record.check().ttl(), record.check().hidesTargets()))));
        Maps.filterKeys(lastListed, targets::containsKey).forEach(listed::putIfAbsent);
        lastListed = listed;
        hiding = Maps.filterValues(listed, Listed::hidesTargets).keySet().stream()
                .map(key -> key.question().name())
                .collect(toSet());
    }

    /** A listing that failed, or has not come in full, has deleted nothing. */
    private boolean mayStillBeListed(Target target, Circumstances given) {
        String provider = ZoneLabels.provider(target);
        List<ZoneListing> own = listings.stream()
                .filter(listing -> listing.provider().equals(provider))
                .toList();
        return given.unlisted().contains(provider)
                || (own.stream().anyMatch(listing -> !listing.isKnown())
                        && own.stream().noneMatch(listing -> listing.from().equals(target.from())));
    }

    /** Servers and caches may give a changed record's former values for a while. */
    private List<String> expectation(
            ZoneListing.Key key, RecordCheck check, @Nullable Target before, @Nullable Former former, Instant now) {
        List<String> either = before == null
                ? check.expect()
                : RecordCheck.union(check.expect(), before.expect().entries());
        Former waiting = former != null && former.listed.equals(check.expect())
                ? former
                : new Former(
                        check.expect(),
                        now.plus(ListedRecord.PROPAGATION)
                                .plusSeconds(lastListed.containsKey(key) ? lastListed.get(key).ttl : check.ttl()));
        if (either.equals(check.expect()) || !now.isBefore(waiting.until)) {
            return check.expect();
        }
        formers.put(key, waiting);
        return either;
    }

    private static List<String> unprovenAt(Target target, List<Target> earlier, List<Vantage> vantages) {
        return vantages.stream()
                .filter(target::isExpectedAt)
                .filter(vantage -> earlier.stream()
                        .noneMatch(old -> old.isExpectedAt(vantage)
                                && !ZoneLabels.unprovenAt(old).contains(vantage.name())))
                .map(Vantage::name)
                .sorted()
                .toList();
    }

    /** Admits the new records that their servers have, or should have by now. */
    void admit(Evidence evidence, List<Lead> leads, int mostLeads) {

        for (Iterator<Map.Entry<ZoneListing.Key, Awaited>> each =
                        awaited.entrySet().iterator();
                each.hasNext(); ) {
            Map.Entry<ZoneListing.Key, Awaited> next = each.next();
            Awaited record = next.getValue();
            NameEvidence name =
                    record.traceable && leads.size() < mostLeads ? evidence.unwatched(record.target.question()) : null;
            if (!evidence.now().isBefore(record.until)
                    || (name != null
                            && name.publicView()
                                    .authority(name.name())
                                    .filter(AuthoritativeStep::has)
                                    .isPresent())) {
                change(next.getKey(), record.target);
                each.remove();
            } else if (name != null) {
                leads.addAll(Leads.traceOf(name, evidence.now().minus(TRACED_EVERY)));
            }
        }
    }

    /** Notes where names have now been seen to work. Those that were tried go to the end of the queue. */
    void prove(WorkingNames working) {
        if (unproven.isEmpty()) {
            return;
        }
        for (ZoneListing.Key key : unproven.stream().limit(working.room()).toList()) {
            Target target = Objects.requireNonNull(targets.get(key));
            List<String> before = ZoneLabels.unprovenAt(target);
            List<String> left = working.without(key.question(), before);
            unproven.remove(key);
            if (left.size() < before.size()) {
                change(key, labelled(target, ZoneLabels.withUnproven(target.labels(), left)));
            } else {
                unproven.add(key);
            }
        }
    }

    private void change(ZoneListing.Key key, Target target) {
        put(key, target);
        onChange.accept(key.question());
    }

    private void put(ZoneListing.Key key, Target target) {
        targets.put(key, target);
        places.add(key.from());
        if (ZoneLabels.unprovenAt(target).isEmpty()) {
            unproven.remove(key);
        } else {
            unproven.add(key);
        }
    }

    private static Target labelled(Target target, Map<String, String> labels) {
        return target(
                ZoneListing.Key.of(target), target.expect().entries(), target.interval(), SharedParts.one(labels));
    }

    /** Absolute, since nothing says that any client looks it up through a search list. */
    private static Target target(
            ZoneListing.Key key, List<String> expect, Duration interval, Map<String, String> labels) {
        return new Target(
                key.question().name(),
                key.question().type(),
                true,
                key.from(),
                Expectation.of(expect),
                null,
                interval,
                null,
                labels);
    }
}
