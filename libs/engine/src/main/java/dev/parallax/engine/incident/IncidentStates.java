package dev.parallax.engine.incident;

import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes the successive states of an incident. */
final class IncidentStates {
    /** A change to a cluster's DNS this long before an incident goes on its timeline. */
    private static final Duration RECENT = Duration.ofMinutes(30);

    private IncidentStates() {}

    static IncidentChange opened(DiagnosedFault found, Instant now) {
        IncidentTracking tracking = IncidentTracking.of(found, List.of(), List.of())
                .with(LastNotified.of(found.finding(), now, null), null);
        return new IncidentChange(
                state(UUID.randomUUID(), found, now, now, false),
                found.finding().names(),
                tracking,
                IncidentEvent.Type.OPENED,
                null,
                background(found, now));
    }

    static IncidentChange reopened(OpenIncident closed, DiagnosedFault found, Duration flapWindow, Instant now) {
        Incident old = closed.incident();
        FlapDamping before = closed.tracking().flap();
        FlapDamping flap = FlapDamping.afterPause(
                before,
                Objects.requireNonNullElse(before == null ? null : before.awaySince(), old.updatedAt()),
                now,
                flapWindow);
        return new IncidentChange(
                state(old.id(), found, old.openedAt(), now, true),
                found.finding().names(),
                IncidentTracking.of(found, closed.tracking().everNames(), List.of())
                        .with(LastNotified.of(found.finding(), now, null), flap),
                IncidentEvent.Type.OPENED,
                "It is back soon after its recovery, so it counts as flapping.");
    }

    private static List<ClusterDns.Change> background(DiagnosedFault found, Instant now) {
        return found.symptoms().stream()
                .map(Symptom::vantage)
                .distinct()
                .flatMap(vantage -> vantage.cluster().flatMap(ClusterEvidence::dns).stream()
                        .flatMap(dns -> dns.changes().stream())
                        .filter(change -> change.at().plus(RECENT).isAfter(now))
                        .map(change -> new ClusterDns.Change(
                                Comparators.min(change.at(), now), "In " + vantage.name() + ": " + change.what())))
                .toList();
    }

    /** Empty if nothing has changed. */
    static Optional<IncidentChange> updated(
            OpenIncident open, DiagnosedFault found, boolean obscured, Duration flapWindow, Instant now) {
        Incident old = open.incident();
        Finding finding = found.finding();
        LastNotified told = open.told().catchingUp(found, now);
        int regrade = finding.severity().compareTo(old.severity());
        String news = regrade != 0
                ? "Its severity went from %s to %s."
                        .formatted(old.severity().word(), finding.severity().word())
                : told.isFarExceededBy(finding)
                        ? "It has spread to %s at %s."
                                .formatted(
                                        Words.count(finding.names().size(), "name"),
                                        Words.count(finding.vantages().size(), "vantage"))
                        : null;
        boolean flapping = old.flapping() || (regrade > 0 && told.wasLoweredWithin(flapWindow, now));
        FlapDamping flap = open.tracking().flap();
        Instant awaySince = flap == null ? null : flap.awaySince();
        IncidentTracking tracking = IncidentTracking.of(
                        found,
                        open.tracking().everNames(),
                        obscured ? open.tracking().sources() : List.of())
                .with(
                        news == null ? told : LastNotified.of(finding, now, regrade < 0 ? now : told.loweredAt()),
                        awaySince == null ? flap : FlapDamping.afterPause(flap, awaySince, now, flapWindow));
        if (state(old.id(), found, old.openedAt(), old.updatedAt(), flapping)
                        .withAcknowledgement(old.acknowledgement())
                        .equals(old)
                && tracking.equals(open.tracking())) {
            return Optional.empty();
        }
        String note = news == null && (old.cachesClearBy() != null || awaySince != null) ? "The cause is back." : news;
        Incident next = state(old.id(), found, old.openedAt(), now, flapping);
        boolean spread =
                tracking.everNames().size() > open.tracking().everNames().size()
                        || !old.vantages().containsAll(next.vantages())
                        || hasNewLabel(old, next);
        return Optional.of(new IncidentChange(
                next,
                finding.names(),
                tracking,
                news != null ? IncidentEvent.Type.UPDATED : spread ? IncidentEvent.Type.SPREAD : null,
                note));
    }

    private static boolean hasNewLabel(Incident old, Incident next) {
        return next.labels().entrySet().stream()
                .anyMatch(label -> !Set.copyOf(old.labels().getOrDefault(label.getKey(), List.of()))
                        .containsAll(label.getValue()));
    }

    /** A flapping fault has gone again. */
    static IncidentChange paused(OpenIncident open, FlapDamping flap, Instant now) {
        return new IncidentChange(
                later(open, withoutRepair(open.incident()), now, null, null, null),
                open.tracking().everNames(),
                open.tracking().with(open.told(), new FlapDamping(flap.patience(), now)),
                null,
                "The fault is gone for now. Since it flaps, the incident closes only if that lasts until %s."
                        .formatted(Words.time(now.plus(flap.patience()))));
    }

    static IncidentChange repaired(OpenIncident open, Instant clearBy, Instant now) {
        Incident old = open.incident();
        String news = "Repaired, caches clear by " + Words.time(clearBy) + ".";
        String summary = news + " " + withoutRepair(old);
        return new IncidentChange(
                later(open, summary, now, null, null, clearBy),
                open.tracking().everNames(),
                open.tracking(),
                null,
                news);
    }

    /** A closed incident lists every name that it affected, and not just the last to recover. */
    static IncidentChange closed(
            OpenIncident open, Incident.Resolution resolution, @Nullable UUID successor, Instant now) {
        return new IncidentChange(
                later(open, withoutRepair(open.incident()), now, resolution, successor, null),
                open.tracking().everNames(),
                open.tracking(),
                IncidentEvent.Type.RESOLVED,
                null);
    }

    private static String withoutRepair(Incident incident) {
        return incident.cachesClearBy() == null
                ? incident.summary()
                : incident.summary().substring(incident.summary().indexOf(". ") + 2);
    }

    private static Incident state(
            UUID id, DiagnosedFault found, Instant openedAt, Instant updatedAt, boolean flapping) {
        Finding finding = found.finding();
        return new Incident(
                id,
                Incident.Status.OPEN,
                finding.cause(),
                finding.subject(),
                finding.scope(),
                finding.severity(),
                finding.confidence(),
                finding.summary(),
                shown(finding.names()),
                finding.names().size(),
                finding.vantages(),
                finding.evidence(),
                finding.fix(),
                finding.runbook(),
                found.labels(),
                openedAt,
                updatedAt,
                null,
                null,
                null,
                null,
                flapping,
                null);
    }

    private static Incident later(
            OpenIncident open,
            String summary,
            Instant now,
            Incident.@Nullable Resolution resolution,
            @Nullable UUID successor,
            @Nullable Instant clearBy) {
        Incident old = open.incident();
        List<Name> names = open.tracking().everNames();
        return new Incident(
                old.id(),
                resolution == null ? Incident.Status.OPEN : Incident.Status.RESOLVED,
                old.cause(),
                old.subject(),
                old.scope(),
                old.severity(),
                old.confidence(),
                summary,
                shown(names),
                names.size(),
                old.vantages(),
                old.evidence(),
                old.fix(),
                old.runbook(),
                old.labels(),
                old.openedAt(),
                now,
                resolution == null ? null : now,
                resolution,
                successor,
                clearBy,
                old.flapping(),
                old.acknowledgement());
    }

    private static List<Name> shown(List<Name> names) {
        return names.stream().limit(Incident.NAMES_SHOWN).toList();
    }
}
