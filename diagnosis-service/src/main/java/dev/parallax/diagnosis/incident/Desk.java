package dev.parallax.diagnosis.incident;

import static java.util.stream.Collectors.toSet;

import dev.parallax.core.event.Request;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.watch.Target;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Facts;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.inquiry.Agenda;
import dev.parallax.diagnosis.inquiry.ClusterLeads;
import dev.parallax.diagnosis.inquiry.Discovery;
import dev.parallax.diagnosis.inquiry.Investigations;
import dev.parallax.diagnosis.inquiry.Upkeep;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The judging replica's memory between rounds: the facts, what is being investigated, and what has been asked. */
public final class Desk {
    /**
     * What one round decides.
     *
     * @param discovered all targets that clusters give, if they differ from the watch's
     */
    public record Decisions(
            List<IncidentChange> changes,
            List<Request> requests,
            Optional<Chores> chores,
            Optional<List<Target>> discovered) {}

    /** Watches report changes. This is for what they cannot: access reviews and logs. */
    private static final Duration CLUSTERS_READ_EVERY = Duration.ofSeconds(20);

    private final Facts facts = new Facts();
    private final Investigations investigations = new Investigations();
    private final Agenda agenda = new Agenda();
    private final Upkeep upkeep = new Upkeep();
    private final Instant startedAt;
    private Instant nextChores = Instant.MIN;

    public Desk(Instant startedAt) {
        this.startedAt = startedAt;
    }

    public Facts facts() {
        return facts;
    }

    public Decisions judge(Watch watch, List<OpenIncident> open, Instant now) {
        Evidence evidence = new Evidence(watch, facts, now, investigations.overdue(now));
        if (isWaitingForProbes(evidence)) {
            return new Decisions(List.of(), List.of(), Optional.empty(), Optional.empty());
        }
        List<IncidentChange> changes = Review.of(evidence, open, investigations);
        investigations.plan(evidence, agenda);
        upkeep.plan(
                evidence,
                open.stream()
                        .flatMap(incident -> incident.tracking().questions().stream())
                        .collect(toSet()),
                agenda);
        Discovery discovery = Discovery.of(evidence);
        agenda.add(ClusterLeads.of(evidence, now.minus(CLUSTERS_READ_EVERY)), false);
        agenda.add(discovery.leads(), false);
        boolean choresAreDue = !now.isBefore(nextChores);
        nextChores = choresAreDue ? now.plus(Chores.EVERY) : nextChores;
        return new Decisions(
                changes,
                agenda.flush(now),
                choresAreDue ? Optional.of(Chores.of(evidence)) : Optional.empty(),
                discovery.changedTargets());
    }

    /** At first, a probe that is not heard may just be starting too, and judging without it would give coarse causes. */
    private boolean isWaitingForProbes(Evidence evidence) {
        return evidence.now().isBefore(startedAt.plus(Heartbeat.PATIENCE))
                && (evidence.watch().vantages().stream()
                                .anyMatch(name -> evidence.vantage(name).isEmpty())
                        || evidence.vantages().stream()
                                .anyMatch(vantage ->
                                        vantage.heartbeat().receivedAt().isBefore(startedAt.minus(Heartbeat.PERIOD))));
    }
}
