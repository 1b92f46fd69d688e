package dev.parallax.engine.incident;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.parallax.VantageSilent;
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
final class IncidentReconciler {
    /** Of names that work, a few are enough to confirm a finding on their zone. */
    static final int SAMPLE = 5;

    private final Evidence evidence;
    private final StoredIncidents storedIncidents;
    private final Investigations investigations;
    private final KafkaPathCheck kafkaPath;
    private final Map<Symptom, DiagnosedFault> caseOf = new HashMap<>();
    private final Map<Finding.Key, UUID> openIds = new HashMap<>();
    /** By subject, the first alarming finding on a zone that has no incident yet. */
    private final Map<String, DiagnosedFault> newOnZone = new HashMap<>();

    /** For each name, the deepest cause that an incident holds on to while it cannot be seen or only caches fail. */
    private final Map<Question, Integer> held = new HashMap<>();

    private final Set<Name> inOpenIncidents = new HashSet<>();
    private final List<Runnable> successions = new ArrayList<>();
    private final List<IncidentChange> changes = new ArrayList<>();

    private IncidentReconciler(
            Evidence evidence,
            List<DiagnosedFault> cases,
            StoredIncidents storedIncidents,
            Investigations investigations,
            KafkaPathCheck kafkaPath) {
        this.evidence = evidence;
        this.storedIncidents = storedIncidents;
        this.investigations = investigations;
        this.kafkaPath = kafkaPath;
        cases.forEach(found -> found.symptoms().forEach(symptom -> caseOf.put(symptom, found)));
    }

    static List<IncidentChange> of(
            Evidence evidence,
            List<DiagnosedFault> cases,
            StoredIncidents storedIncidents,
            Investigations investigations,
            KafkaPathCheck kafkaPath) {
        IncidentReconciler review = new IncidentReconciler(evidence, cases, storedIncidents, investigations, kafkaPath);
        List<OpenIncident> open = storedIncidents.open();
        Map<Finding.Key, DiagnosedFault> byKey =
                cases.stream().collect(Collectors.toMap(found -> found.finding().key(), found -> found));
        open.forEach(incident ->
                review.openIds.put(incident.key(), incident.incident().id()));
        List<DiagnosedFault> unopened = cases.stream()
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

    private void isNew(DiagnosedFault found) {
        Instant now = evidence.now();
        if (found.rule() instanceof VantageSilent
                && found.finding().vantages().stream().noneMatch(vantage -> kafkaPath.wouldHaveHeard(vantage, now))) {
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
            IncidentChange opened = storedIncidents
                    .relapsed(found.finding().key(), now)
                    .map(closed -> IncidentStates.reopened(closed, found, storedIncidents.flapWindow(), now))
                    .orElseGet(() -> IncidentStates.opened(found, now));
            openIds.put(found.finding().key(), opened.incident().id());
            changes.add(opened);
        }
    }

    private void persists(OpenIncident open, DiagnosedFault found) {
        NameHealth standing = new NameHealth(open, evidence);
        if (CacheAftereffects.outlivesItsRepair(found.rule())
                && open.incident().severity().isAlarming()) {
            // Names that are repaired ahead of the others get no cache incident of their own.
            inOpenIncidents.addAll(open.tracking().everNames());
        }
        int regrade = found.finding().severity().compareTo(open.incident().severity());
        boolean obscured = standing.isSourceObscured();
        // A severity that goes up and down stays up, so that it gives two alerts in a window at most.
        boolean staysUp = obscured || open.told().wasLoweredWithin(storedIncidents.flapWindow(), evidence.now());
        if (regrade == 0
                || (!(regrade < 0 && staysUp)
                        && investigations.confirms(
                                witnesses(found),
                                regrade > 0 ? Investigations.Depth.FULL : Investigations.Depth.PATIENT))) {
            IncidentStates.updated(open, found, obscured, storedIncidents.flapWindow(), evidence.now())
                    .ifPresent(changes::add);
        }
    }

    private void isGone(OpenIncident open) {
        NameHealth standing = new NameHealth(open, evidence);
        if (!standing.isWatched()) {
            close(open, Incident.Resolution.REMOVED, null);
        } else if (standing.symptoms().isEmpty()) {
            nothingFails(open, standing);
        } else {
            stillFails(open, standing);
        }
    }

    private void nothingFails(OpenIncident open, NameHealth standing) {
        Optional<DiagnosedFault> onSameSubject =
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
    private void recover(OpenIncident open, NameHealth standing, Investigations.Depth depth) {
        FlapDamping flap = open.tracking().flap();
        if ((flap != null && flap.closesAt().filter(evidence.now()::isBefore).isPresent())
                || !investigations.confirms(sample(standing.names()), depth)) {
            return;
        }
        if (flap != null && flap.awaySince() == null) {
            changes.add(IncidentStates.paused(open, flap, evidence.now()));
        } else {
            close(open, Incident.Resolution.RECOVERED, null);
        }
    }

    private void stillFails(OpenIncident open, NameHealth standing) {
        Optional<Rule> rule = Catalogue.rule(open.incident().cause());
        int rank = Catalogue.rank(open.incident().cause());
        // A fault of the resolver hides whether a fault of the name is still there.
        List<Symptom> telling = standing.symptoms().stream()
                .filter(symptom -> rule.filter(Rule.OfVantage.class::isInstance).isPresent()
                        || !(explainer(symptom).rule() instanceof Rule.OfVantage)
                        || (explainer(symptom).rule().isAftereffect() && symptom.isRightAtSource()))
                .toList();
        Optional<DiagnosedFault> deepest = telling.stream()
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
        } else if (rule.filter(found -> CacheAftereffects.outlivesItsRepair(found)
                                || CacheAftereffects.isRecoveringResolver(found, standing))
                        .isPresent()
                && isEcho(telling)
                && CacheAftereffects.mayStillBeCached(open, telling, evidence.now())) {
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
            changes.add(IncidentStates.repaired(open, CacheAftereffects.clearBy(open, symptoms, now), now));
        }
    }

    /** Closes it once the finding that takes over its names has an incident. */
    private void succeed(OpenIncident open, DiagnosedFault successor, boolean recovered) {
        boolean wasOpen = openIds.containsKey(successor.finding().key());
        successions.add(() -> {
            UUID next = openIds.get(successor.finding().key());
            if (next != null
                    && (!wasOpen
                            || investigations.confirms(
                                    sample(new NameHealth(open, evidence).names()), Investigations.Depth.PATIENT))) {
                close(
                        open,
                        recovered ? Incident.Resolution.RECOVERED : Incident.Resolution.SUPERSEDED,
                        recovered ? null : next);
            }
        });
    }

    private void hold(OpenIncident open, NameHealth standing) {
        int rank = Catalogue.rank(open.incident().cause());
        standing.names().forEach(name -> held.merge(name.question(), rank, Math::min));
    }

    private void close(OpenIncident open, Incident.Resolution resolution, @Nullable UUID successor) {
        changes.add(IncidentStates.closed(open, resolution, successor, evidence.now()));
    }

    private DiagnosedFault explainer(Symptom symptom) {
        return Objects.requireNonNull(caseOf.get(symptom));
    }

    private static List<NameEvidence> witnesses(DiagnosedFault found) {
        return found.symptoms().isEmpty() ? sample(found.names()) : found.names();
    }

    private static List<NameEvidence> sample(List<NameEvidence> names) {
        return names.subList(0, Math.min(SAMPLE, names.size()));
    }
}
