package dev.parallax.diagnosis.incident;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Echo;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.watch.Target;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Facts;
import dev.parallax.diagnosis.evidence.Roster;
import dev.parallax.diagnosis.evidence.Watch;
import dev.parallax.diagnosis.inquiry.Agenda;
import dev.parallax.diagnosis.inquiry.ClusterLeads;
import dev.parallax.diagnosis.inquiry.Discovery;
import dev.parallax.diagnosis.inquiry.Focus;
import dev.parallax.diagnosis.inquiry.Investigations;
import dev.parallax.diagnosis.inquiry.Upkeep;
import dev.parallax.diagnosis.rules.Case;
import dev.parallax.diagnosis.rules.Diagnosis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The judging replica's memory between rounds: the facts, what is being investigated, and what has been asked. */
public final class Desk {
    /** Watches report changes. This is for what they cannot: access reviews and logs. */
    private static final Duration CLUSTERS_READ_EVERY = Duration.ofSeconds(20);
    /** Discovery goes over every discovered name, so it pauses in proportion to their number. */
    private static final Duration DISCOVERY_PAUSE_PER_NAME = Duration.ofNanos(500_000);

    private final Focus focus;
    private final Facts facts;
    private final Upkeep upkeep;
    private final Investigations investigations = new Investigations();
    private final Agenda agenda = new Agenda();
    private final Hearing hearing = new Hearing();
    private @Nullable Roster roster;
    private Instant listeningSince;
    private Instant nextChores = Instant.MIN;
    private Instant nextDiscovery = Instant.MIN;

    public Desk(Instant startedAt, Focus focus) {
        this.listeningSince = startedAt;
        this.focus = focus;
        this.facts = new Facts(focus::notice);
        this.upkeep = new Upkeep(focus);
    }

    public Facts facts() {
        return facts;
    }

    /** Whether new facts may change an incident, so that the next round should not wait for its usual time. */
    public boolean isExpectant() {
        return focus.hasNews() || !investigations.underWay().isEmpty();
    }

    public Decisions judge(Watch watch, Ledger ledger, Instant now) {
        roster = roster != null && roster.isOf(watch) ? roster : new Roster(watch);
        Evidence unfocused = Evidence.unfocused(watch, roster, facts, now, investigations.overdue(now));
        List<Echo> echoes = hearing.listen(unfocused);
        boolean deaf = hearing.isDeaf(unfocused);
        if (deaf) {
            listeningSince = now;
            investigations.abandon();
        }
        if (isWaitingForProbes(unfocused)) {
            return new Decisions(
                    List.of(),
                    List.of(),
                    echoes,
                    Optional.empty(),
                    Optional.empty(),
                    new Decisions.Tally(roster.questions().size(), 0, 0, 0, 0, deaf));
        }
        Set<Question> investigated = investigations.underWay();
        Set<Question> inIncidents = ledger.open().stream()
                .flatMap(incident -> incident.tracking().witnesses())
                .collect(toSet());
        Evidence evidence = focus.on(unfocused, Sets.union(inIncidents, investigated));
        List<Case> cases = Diagnosis.of(evidence);
        focus.keep(evidence, cases);
        List<IncidentChange> changes = Review.of(evidence, cases, ledger, investigations, hearing);
        investigations.plan(evidence, agenda);
        upkeep.plan(
                evidence,
                ledger.open().stream()
                        .flatMap(incident -> incident.tracking().questions().stream())
                        .collect(toSet()),
                agenda);
        Optional<List<Target>> discovered = discover(evidence);
        return new Decisions(
                changes,
                agenda.flush(now),
                echoes,
                chores(evidence),
                discovered,
                tally(
                        evidence,
                        Sets.difference(investigations.underWay(), investigated).size()));
    }

    /** At first, a probe that is not heard may just be starting too, and judging without it would give coarse causes. */
    private boolean isWaitingForProbes(Evidence evidence) {
        return evidence.now().isBefore(listeningSince.plus(Heartbeat.PATIENCE))
                && (evidence.watch().vantages().stream()
                                .anyMatch(name -> evidence.vantage(name).isEmpty())
                        || evidence.vantages().stream()
                                .anyMatch(vantage -> vantage.heartbeat()
                                        .receivedAt()
                                        .isBefore(listeningSince.minus(Heartbeat.PERIOD))));
    }

    private Optional<List<Target>> discover(Evidence evidence) {
        Instant now = evidence.now();
        agenda.add(ClusterLeads.of(evidence, now.minus(CLUSTERS_READ_EVERY)), false);
        if (now.isBefore(nextDiscovery)) {
            return Optional.empty();
        }
        nextDiscovery = now.plus(DISCOVERY_PAUSE_PER_NAME.multipliedBy(
                evidence.roster().discovered().size()));
        Discovery discovery = Discovery.of(evidence);
        agenda.add(discovery.leads(), false);
        return discovery.changedTargets();
    }

    private Optional<Chores> chores(Evidence evidence) {
        if (evidence.now().isBefore(nextChores)) {
            return Optional.empty();
        }
        nextChores = evidence.now().plus(Chores.EVERY);
        return Optional.of(Chores.of(evidence));
    }

    private static Decisions.Tally tally(Evidence evidence, int investigated) {
        return new Decisions.Tally(
                evidence.roster().questions().size(),
                evidence.names().size(),
                investigated,
                (int) evidence.vantages().stream()
                        .filter(vantage -> !vantage.isLate())
                        .count(),
                (int) evidence.vantages().stream()
                        .filter(vantage -> !vantage.isAlive())
                        .count(),
                false);
    }
}
