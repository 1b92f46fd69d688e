package dev.parallax.diagnosis.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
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
import java.time.Instant;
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
    /** Of names that work, a few are enough to confirm a finding on their zone. */
    static final int SAMPLE = 5;

    private final Evidence evidence;
    private final Ledger ledger;
    private final Investigations investigations;
    private final Hearing hearing;
    private final Map<Symptom, Case> caseOf = new HashMap<>();
    private final Map<Finding.Key, UUID> openIds = new HashMap<>();
    /** By subject, the first alarming finding on a zone that has no incident yet. */
    private final Map<String, Case> newOnZone = new HashMap<>();

    /** For each name, the deepest cause that an incident holds on to while it cannot be seen or only caches fail. */
    private final Map<Question, Integer> held = new HashMap<>();

    private final Set<Name> inOpenIncidents = new HashSet<>();
    private final List<Runnable> successions = new ArrayList<>();
    private final List<IncidentChange> changes = new ArrayList<>();

    private Review(Evidence evidence, List<Case> cases, Ledger ledger, Investigations investigations, Hearing hearing) {
        this.evidence = evidence;
        this.ledger = ledger;
        this.investigations = investigations;
        this.hearing = hearing;
        cases.forEach(found -> found.symptoms().forEach(symptom -> caseOf.put(symptom, found)));
    }

    static List<IncidentChange> of(
            Evidence evidence, List<Case> cases, Ledger ledger, Investigations investigations, Hearing hearing) {
        Review review = new Review(evidence, cases, ledger, investigations, hearing);
        List<OpenIncident> open = ledger.open();
        Map<Finding.Key, Case> byKey =
                cases.stream().collect(Collectors.toMap(found -> found.finding().key(), found -> found));
        open.forEach(incident ->
                review.openIds.put(incident.key(), incident.incident().id()));
        List<Case> unopened = cases.stream()
                .filter(found -> !review.openIds.containsKey(found.finding().key()))
                .toList();
        unopened.stream()
                .filter(found -> found.rule() instanceof Rule.OfZone
                        && found.finding().severity().isAlarming())
                .forEach(found -> review.newOnZone.putIfAbsent(found.finding().subject(), found));
        for (OpenIncident incident : open) {
            Optional.ofNullable(byKey.get(incident.key()))
                    .ifPresentOrElse(found -> review.persists(incident, found), () -> review.isGone(incident));
        }
        unopened.forEach(review::isNew);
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
        boolean onlyCachesFail = found.rule().isAftereffect()
                && found.names().stream().anyMatch(name -> inOpenIncidents.contains(name.name()))
                && found.symptoms().stream().allMatch(Symptom::isRightAtSource);
        Predicate<NameEvidence> isCovered = name -> held.getOrDefault(name.question(), Integer.MAX_VALUE) <= rank
                || (onlyCachesFail && inOpenIncidents.contains(name.name()));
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
        if (Aftermath.outlivesItsRepair(found.rule())
                && open.incident().severity().isAlarming()) {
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
        Optional<Case> onSameSubject =
                Optional.ofNullable(newOnZone.get(open.incident().subject()));
        if (standing.isSourceObscured() && (!standing.hadFailures() || onSameSubject.isPresent())) {
            hold(open, standing);
        } else if (!standing.hadFailures() && onSameSubject.isPresent()) {
            succeed(open, onSameSubject.get(), false);
        } else if (standing.hadFailures() ? standing.isAnyHealthy() : !standing.isOutOfSight()) {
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
        } else if (rule.filter(found ->
                                Aftermath.outlivesItsRepair(found) || Aftermath.isRecoveringResolver(found, standing))
                        .isPresent()
                && isEcho(telling)
                && Aftermath.mayStillBeCached(open, telling, evidence.now())) {
            hold(open, standing);
            // Holding is not enough, since a cache's cause may come before the one that it echoes.
            inOpenIncidents.addAll(open.tracking().everNames());
            markRepaired(open, telling);
        } else {
            succeed(open, deepest.get(), standing.isAnyHealthy());
        }
    }

    private boolean isEcho(List<Symptom> symptoms) {
        return symptoms.stream().allMatch(symptom -> explainer(symptom).rule().isAftereffect())
                && symptoms.stream().anyMatch(Symptom::isRightAtSource);
    }

    private void markRepaired(OpenIncident open, List<Symptom> symptoms) {
        if (open.incident().cachesClearBy() == null
                && investigations.confirms(
                        sample(symptoms.stream().map(Symptom::name).distinct().toList()),
                        Investigations.Depth.PATIENT)) {
            Instant now = evidence.now();
            changes.add(Incidents.repaired(open, Aftermath.clearBy(open, symptoms, now), now));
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
