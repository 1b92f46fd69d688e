package dev.parallax.diagnosis.incident;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.NameEvidence;
import dev.parallax.diagnosis.evidence.Symptom;
import dev.parallax.diagnosis.inquiry.Investigations;
import dev.parallax.diagnosis.rules.Case;
import dev.parallax.diagnosis.rules.Catalogue;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.parallax.VantageSilent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One round in the life of incidents: holds today's findings against the open ones, and says what changes. */
final class Review {
    /** Resolvers remember a failing server for up to this long, whatever the TTLs (RFC 9520, section 3.2). */
    private static final Duration FAILURES_CACHED = Duration.ofMinutes(5);
    /** Of names that work, a few are enough to confirm a finding on their zone. */
    static final int SAMPLE = 5;

    private final Evidence evidence;
    private final Ledger ledger;
    private final Investigations investigations;
    private final Hearing hearing;
    private final List<Case> cases;
    private final Map<Symptom, Case> caseOf = new HashMap<>();
    private final Map<Finding.Key, UUID> openIds = new HashMap<>();
    /** For each name, the deepest cause that an incident holds on to while it cannot be seen or only caches fail. */
    private final Map<Question, Integer> held = new HashMap<>();

    private final Set<Name> inOpenIncidents = new HashSet<>();
    private final List<Runnable> successions = new ArrayList<>();
    private final List<IncidentChange> changes = new ArrayList<>();

    private Review(Evidence evidence, List<Case> cases, Ledger ledger, Investigations investigations, Hearing hearing) {
        this.evidence = evidence;
        this.cases = cases;
        this.ledger = ledger;
        this.investigations = investigations;
        this.hearing = hearing;
        cases.forEach(found -> found.symptoms().forEach(symptom -> caseOf.put(symptom, found)));
    }

    static List<IncidentChange> of(
            Evidence evidence, List<Case> cases, Ledger ledger, Investigations investigations, Hearing hearing) {
        Review review = new Review(evidence, cases, ledger, investigations, hearing);
        List<OpenIncident> open = ledger.open();
        Map<Finding.Key, Case> byKey = review.cases.stream()
                .collect(Collectors.toMap(found -> found.finding().key(), found -> found));
        open.forEach(incident ->
                review.openIds.put(incident.key(), incident.incident().id()));
        for (OpenIncident incident : open) {
            Optional.ofNullable(byKey.get(incident.key()))
                    .ifPresentOrElse(found -> review.persists(incident, found), () -> review.isGone(incident));
        }
        review.cases.stream()
                .filter(found -> !review.openIds.containsKey(found.finding().key()))
                .forEach(review::isNew);
        review.successions.forEach(Runnable::run);
        return review.changes;
    }

    private void isNew(Case found) {
        Instant now = evidence.now();
        if (found.rule() instanceof VantageSilent
                && found.finding().vantages().stream().noneMatch(vantage -> hearing.wouldHaveHeard(vantage, now))) {
            return;
        }
        int rank = Catalogue.rank(found.rule().id());
        Predicate<NameEvidence> isCovered = name -> held.getOrDefault(name.question(), Integer.MAX_VALUE) <= rank
                || (found.rule().isAftereffect()
                        && inOpenIncidents.contains(name.name())
                        && found.symptoms().stream().allMatch(Symptom::isRightAtSource));
        if ((found.names().isEmpty() || !found.names().stream().allMatch(isCovered))
                && investigations.confirms(witnesses(found), Investigations.Depth.FULL)) {
            IncidentChange opened = ledger.relapsed(found.finding().key(), now)
                    .map(closed -> Incidents.reopened(closed, found, ledger.flapWindow(), now))
                    .orElseGet(() -> Incidents.opened(found, now));
            openIds.put(found.finding().key(), opened.incident().id());
            changes.add(opened);
        }
    }

    private void persists(OpenIncident open, Case found) {
        Standing standing = new Standing(open, evidence);
        if (outlivesItsRepair(found.rule()) && open.incident().severity().isAlarming()) {
            // Names that are repaired ahead of the others get no cache incident of their own.
            inOpenIncidents.addAll(open.tracking().everNames());
        }
        int regrade = found.finding().severity().compareTo(open.incident().severity());
        boolean obscured = standing.isSourceObscured();
        // A severity that goes up and down stays up, so that it gives two alerts in a window at most.
        boolean staysUp = obscured || open.told().wasLoweredWithin(ledger.flapWindow(), evidence.now());
        if (regrade == 0
                || (!(regrade < 0 && staysUp)
                        && investigations.confirms(
                                witnesses(found),
                                regrade > 0 ? Investigations.Depth.FULL : Investigations.Depth.PATIENT))) {
            Incidents.updated(open, found, obscured, ledger.flapWindow(), evidence.now())
                    .ifPresent(changes::add);
        }
    }

    private void isGone(OpenIncident open) {
        Standing standing = new Standing(open, evidence);
        if (!standing.isWatched()) {
            close(open, Incident.Resolution.REMOVED, null);
        } else if (standing.symptoms().isEmpty()) {
            nothingFails(open, standing);
        } else {
            stillFails(open, standing);
        }
    }

    private void nothingFails(OpenIncident open, Standing standing) {
        Optional<Case> onSameSubject = cases.stream()
                .filter(found ->
                        found.finding().subject().equals(open.incident().subject())
                                && found.finding().severity().isAlarming()
                                && found.rule() instanceof Rule.OfZone
                                && !openIds.containsKey(found.finding().key()))
                .findFirst();
        if (standing.isSourceObscured() && (!standing.hadFailures() || onSameSubject.isPresent())) {
            hold(open, standing);
        } else if (!standing.hadFailures() && onSameSubject.isPresent()) {
            succeed(open, onSameSubject.get(), false);
        } else if (standing.hadFailures() ? standing.isAnyHealthy() : !isOutOfSight(open, standing)) {
            recover(
                    open,
                    standing,
                    standing.hadFailures() ? Investigations.Depth.DNS_ONLY : Investigations.Depth.PATIENT);
        }
    }

    /** Closes it once a fresh look confirms the recovery. One that flaps must have stayed away first. */
    private void recover(OpenIncident open, Standing standing, Investigations.Depth depth) {
        Flap flap = open.tracking().flap();
        if ((flap != null && flap.closesAt().filter(evidence.now()::isBefore).isPresent())
                || !investigations.confirms(sample(standing.names()), depth)) {
            return;
        }
        if (flap != null && flap.awaySince() == null) {
            changes.add(Incidents.paused(open, flap, evidence.now()));
        } else {
            close(open, Incident.Resolution.RECOVERED, null);
        }
    }

    /** What only certain vantages can see, while all of those are silent, or another fault fails the names there. */
    private boolean isOutOfSight(OpenIncident open, Standing standing) {
        List<String> vantages = open.incident().vantages();
        if (Catalogue.rule(open.incident().cause())
                        .filter(Rule.OfLookup.class::isInstance)
                        .isPresent()
                && standing.names().stream()
                        .allMatch(name -> name.symptoms().stream()
                                .anyMatch(symptom -> symptom.reachesApplications()
                                        && vantages.contains(symptom.vantage().name())))) {
            return true;
        }
        return !vantages.isEmpty()
                && vantages.stream()
                        .allMatch(name -> evidence.vantage(name)
                                .filter(vantage -> !vantage.isAlive())
                                .isPresent());
    }

    private void stillFails(OpenIncident open, Standing standing) {
        Optional<Rule> rule = Catalogue.rule(open.incident().cause());
        int rank = Catalogue.rank(open.incident().cause());
        // A fault of the resolver hides whether a fault of the name is still there.
        List<Symptom> telling = standing.symptoms().stream()
                .filter(symptom -> rule.filter(Rule.OfVantage.class::isInstance).isPresent()
                        || !(explainer(symptom).rule() instanceof Rule.OfVantage)
                        || (explainer(symptom).rule().isAftereffect() && symptom.isRightAtSource()))
                .toList();
        Optional<Case> deepest = telling.stream()
                .map(this::explainer)
                .min(Comparator.comparing(found -> Catalogue.rank(found.rule().id())));
        if (deepest.isEmpty()) {
            if (standing.isAnyHealthy()) {
                recover(open, standing, Investigations.Depth.DNS_ONLY);
            }
        } else if (standing.isObscured()
                && Catalogue.rank(deepest.get().rule().id()) >= rank
                && (standing.isSourceObscured() || !isEcho(telling))) {
            hold(open, standing);
        } else if (rule.filter(found -> outlivesItsRepair(found) || isRecoveringResolver(found, standing))
                        .isPresent()
                && isEcho(telling)
                && mayStillBeCached(open, telling)) {
            hold(open, standing);
            // Holding is not enough, since a cache's cause may come before the one that it echoes.
            inOpenIncidents.addAll(open.tracking().everNames());
            markRepaired(open, telling);
        } else {
            succeed(open, deepest.get(), standing.isAnyHealthy());
        }
    }

    /** Faults in zones and records do, in caches. */
    private static boolean outlivesItsRepair(Rule rule) {
        return !rule.isAftereffect() && !(rule instanceof Rule.OfVantage);
    }

    /** It answers again, and a cluster behind it repeats its failures for a moment. */
    private static boolean isRecoveringResolver(Rule rule, Standing standing) {
        return rule instanceof Rule.OfVantage
                && standing.isAnyHealthy()
                && standing.symptoms().stream().allMatch(Symptom::isBreakdown);
    }

    private boolean isEcho(List<Symptom> symptoms) {
        return symptoms.stream().allMatch(symptom -> explainer(symptom).rule().isAftereffect())
                && symptoms.stream().anyMatch(Symptom::isRightAtSource);
    }

    private boolean mayStillBeCached(OpenIncident open, List<Symptom> symptoms) {
        Instant clearBy = open.incident().cachesClearBy();
        // The next lookup after that time is the first that can show a recovery.
        Duration nextLookup = symptoms.get(0).name().targets().get(0).interval().plus(Heartbeat.PATIENCE);
        return clearBy == null || evidence.now().isBefore(clearBy.plus(nextLookup));
    }

    private void markRepaired(OpenIncident open, List<Symptom> symptoms) {
        if (open.incident().cachesClearBy() == null
                && investigations.confirms(
                        sample(symptoms.stream().map(Symptom::name).distinct().toList()),
                        Investigations.Depth.PATIENT)) {
            Instant clearBy = symptoms.stream()
                    .map(symptom -> Comparators.max(
                            symptom.cachedUntil(),
                            evidence.now()
                                    .plus(
                                            symptom.isBreakdown()
                                                    ? Comparators.max(
                                                            FAILURES_CACHED,
                                                            open.tracking().lingers())
                                                    : open.tracking().lingers())))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            changes.add(Incidents.repaired(open, clearBy.truncatedTo(ChronoUnit.SECONDS), evidence.now()));
        }
    }

    /** Closes it once the finding that takes over its names has an incident. */
    private void succeed(OpenIncident open, Case successor, boolean recovered) {
        boolean wasOpen = openIds.containsKey(successor.finding().key());
        successions.add(() -> {
            UUID next = openIds.get(successor.finding().key());
            if (next != null
                    && (!wasOpen
                            || investigations.confirms(
                                    sample(new Standing(open, evidence).names()), Investigations.Depth.PATIENT))) {
                close(
                        open,
                        recovered ? Incident.Resolution.RECOVERED : Incident.Resolution.SUPERSEDED,
                        recovered ? null : next);
            }
        });
    }

    private void hold(OpenIncident open, Standing standing) {
        int rank = Catalogue.rank(open.incident().cause());
        standing.names().forEach(name -> held.merge(name.question(), rank, Math::min));
    }

    private void close(OpenIncident open, Incident.Resolution resolution, @Nullable UUID successor) {
        changes.add(Incidents.closed(open, resolution, successor, evidence.now()));
    }

    private Case explainer(Symptom symptom) {
        return Objects.requireNonNull(caseOf.get(symptom));
    }

    private static List<NameEvidence> witnesses(Case found) {
        return found.symptoms().isEmpty() ? sample(found.names()) : found.names();
    }

    private static List<NameEvidence> sample(List<NameEvidence> names) {
        return names.subList(0, Math.min(SAMPLE, names.size()));
    }
}
