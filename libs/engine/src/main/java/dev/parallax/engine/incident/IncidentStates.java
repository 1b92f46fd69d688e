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
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds the state, the event and the timeline note that each {@link Transition} gives an incident. */
final class IncidentStates {
    /** A change to a cluster's DNS this long before an incident goes on its timeline. */
    private static final Duration RECENT = Duration.ofMinutes(30);

    private IncidentStates() {}

    static IncidentChange opened(UUID id, DiagnosedFault found, Instant now) {
        IncidentTracking tracking = IncidentTracking.of(found, List.of(), List.of())
                .with(LastNotified.of(found.finding(), now, null), null);
        return new IncidentChange(
                state(id, found, now, now, false),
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
    static Optional<IncidentChange> refreshed(
            OpenIncident open, DiagnosedFault found, boolean sourceBlind, Duration flapWindow, Instant now) {
        Incident old = open.incident();
        IncidentTracking tracking =
                retracked(open, found, sourceBlind, open.lastNotified().catchingUp(found, now), flapWindow, now);
        boolean same = tracking.equals(open.tracking())
                && state(old.id(), found, old.openedAt(), old.updatedAt(), old.flapping())
                        .withAcknowledgement(old.acknowledgement())
                        .equals(old);
        return same ? Optional.empty() : Optional.of(withoutAlert(open, found, tracking, null, now));
    }

    static IncidentChange returned(
            OpenIncident open, DiagnosedFault found, boolean sourceBlind, Duration flapWindow, Instant now) {
        IncidentTracking tracking =
                retracked(open, found, sourceBlind, open.lastNotified().catchingUp(found, now), flapWindow, now);
        return withoutAlert(open, found, tracking, "The cause is back.", now);
    }

    static IncidentChange spread(
            OpenIncident open, DiagnosedFault found, boolean sourceBlind, Duration flapWindow, Instant now) {
        Incident old = open.incident();
        Finding finding = found.finding();
        LastNotified notified =
                LastNotified.of(finding, now, open.lastNotified().loweredAt());
        return new IncidentChange(
                state(old.id(), found, old.openedAt(), now, old.flapping()),
                finding.names(),
                retracked(open, found, sourceBlind, notified, flapWindow, now),
                IncidentEvent.Type.UPDATED,
                "It has spread to %s at %s."
                        .formatted(
                                Words.count(finding.names().size(), "name"),
                                Words.count(finding.vantages().size(), "vantage")));
    }

    /** A severity that rises again soon after it fell makes the incident a flapping one. */
    static IncidentChange severityChanged(
            OpenIncident open, DiagnosedFault found, boolean sourceBlind, Duration flapWindow, Instant now) {
        Incident old = open.incident();
        Finding finding = found.finding();
        boolean rises = finding.severity().compareTo(old.severity()) > 0;
        boolean flapping = old.flapping() || (rises && open.lastNotified().wasLoweredWithin(flapWindow, now));
        LastNotified notified =
                LastNotified.of(finding, now, rises ? open.lastNotified().loweredAt() : now);
        return new IncidentChange(
                state(old.id(), found, old.openedAt(), now, flapping),
                finding.names(),
                retracked(open, found, sourceBlind, notified, flapWindow, now),
                IncidentEvent.Type.UPDATED,
                "Its severity went from %s to %s."
                        .formatted(old.severity().word(), finding.severity().word()));
    }

    /** The tracking of an incident whose fault is found again. That ends a pause, and blind sources stay on its list. */
    private static IncidentTracking retracked(
            OpenIncident open,
            DiagnosedFault found,
            boolean sourceBlind,
            LastNotified notified,
            Duration flapWindow,
            Instant now) {
        IncidentTracking old = open.tracking();
        FlapDamping flap = old.flap();
        Instant awaySince = flap == null ? null : flap.awaySince();
        return IncidentTracking.of(found, old.everNames(), sourceBlind ? old.sources() : List.of())
                .with(notified, awaySince == null ? flap : FlapDamping.afterPause(flap, awaySince, now, flapWindow));
    }

    /** Another reach still goes to the notifier, since other routes and silences may apply to it. */
    private static IncidentChange withoutAlert(
            OpenIncident open, DiagnosedFault found, IncidentTracking tracking, @Nullable String note, Instant now) {
        Incident old = open.incident();
        Incident next = state(old.id(), found, old.openedAt(), now, old.flapping());
        boolean moved =
                tracking.everNames().size() > open.tracking().everNames().size() || !next.hasReachOf(old);
        return new IncidentChange(
                next, found.finding().names(), tracking, moved ? IncidentEvent.Type.SPREAD : null, note);
    }

    /** A flapping fault has gone again. */
    static IncidentChange paused(OpenIncident open, FlapDamping flap, Instant now) {
        return new IncidentChange(
                later(open, causeSummary(open), now, null, null, null),
                open.tracking().everNames(),
                open.tracking().with(open.lastNotified(), new FlapDamping(flap.mustStayAway(), now)),
                null,
                "The fault is gone for now. Since it flaps, the incident closes only if that lasts until %s."
                        .formatted(Words.time(now.plus(flap.mustStayAway()))));
    }

    static IncidentChange repaired(OpenIncident open, Instant clearBy, Instant now) {
        String cause = causeSummary(open);
        return new IncidentChange(
                later(open, RepairNote.before(cause, clearBy), now, null, null, clearBy),
                open.tracking().everNames(),
                open.tracking().withSummaryBeforeRepair(cause),
                null,
                RepairNote.before("", clearBy).strip());
    }

    /** A closed incident lists every name that it affected, and not just the last to recover. */
    static IncidentChange closed(
            OpenIncident open, Incident.Resolution resolution, @Nullable UUID successor, Instant now) {
        return new IncidentChange(
                later(open, causeSummary(open), now, resolution, successor, null),
                open.tracking().everNames(),
                open.tracking(),
                IncidentEvent.Type.RESOLVED,
                null);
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
                null,
                found.sharedLabels(),
                found.vantageLabels());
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
                old.acknowledgement(),
                old.sharedLabels(),
                old.vantageLabels());
    }

    private static List<Name> shown(List<Name> names) {
        return names.stream().limit(Incident.NAMES_SHOWN).toList();
    }

    /** The summary without the note of a repair. Release 0.1.0 kept no copy of it. */
    private static String causeSummary(OpenIncident open) {
        String kept = open.tracking().summaryBeforeRepair();
        return open.isRepaired() && kept != null ? kept : RepairNote.without(open.incident());
    }
}
