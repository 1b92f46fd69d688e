package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.cluster.WantedName;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.OwnershipRecords;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A symptom that comes from a record which is not what a cluster's object wants.
 *
 * @param exists whether there is a record that leads elsewhere, as opposed to none
 */
record UnpublishedRecord(Symptom symptom, boolean exists) {
    private static final int NAMES_DETAILED = 3;

    static Optional<UnpublishedRecord> of(Symptom symptom) {
        DesiredRecords desiredRecords = symptom.desiredRecords();
        Outcome outcome = symptom.outcome();
        if (desiredRecords.all().isEmpty()
                || symptom.isBreakdown()
                || desiredRecords.isOnTheWay(outcome)
                || desiredRecords.isListedRight(outcome)
                || (symptom.isDenial() && symptom.isPickedByPolicy())
                || symptom.isRightAtSource()) {
            return Optional.empty();
        }
        if (symptom.isWrongAnswer()) {
            return Optional.of(new UnpublishedRecord(symptom, true))
                    .filter(unused -> desiredRecords.leadsAstray(outcome)
                            && !NameAtVantage.isBlackHole(outcome)
                            // A target that expects something else than the load balancer has not been let down by the
                            // controller.
                            && (symptom.kind() != Symptom.Kind.UNEXPECTED
                                    || symptom.wouldAccept(desiredRecords.rightAnswer())));
        }
        boolean zoneDenies = symptom.privateZone().isPresent()
                || symptom.authority()
                        .map(AuthoritativeStep::denies)
                        .orElseGet(
                                () -> symptom.name().resolving(symptom.link()).isEmpty());
        boolean exists = !outcome.chain().isEmpty()
                || symptom.name().holdings(symptom.link()).stream()
                        .anyMatch(holding -> !holding.aliasTargets().isEmpty());
        return Optional.of(new UnpublishedRecord(symptom, exists))
                .filter(unused -> zoneDenies && !symptom.isResolvedPrivatelyInside());
    }

    /** Those of the names that the controller should publish. dns-controller also replaces kops's placeholders. */
    static List<UnpublishedRecord> by(ControllerEvidence controller, Evidence evidence) {
        return evidence.names().stream()
                .flatMap(name -> name.symptoms().stream())
                .flatMap(symptom -> !controller.isExternalDns()
                                && symptom.kind() == Symptom.Kind.PLACEHOLDER
                                && isItsPlaceholder(controller, symptom)
                        ? Stream.of(new UnpublishedRecord(symptom, true))
                        : of(symptom).filter(found -> found.isLeftBy(controller)).stream())
                .toList();
    }

    /** Nothing in a cluster's API states its kops name, so where several are watched, a single fault must settle it. */
    private static boolean isItsPlaceholder(ControllerEvidence controller, Symptom symptom) {
        List<String> zones = controller.controller().values("zone").stream()
                .filter(zone -> !zone.contains("*"))
                .map(zone -> zone.replaceFirst("/.*", ""))
                .toList();
        return !symptom.link().text().startsWith("etcd-")
                && !symptom.isRightAtSource()
                && (zones.isEmpty()
                        || zones.stream().anyMatch(zone -> symptom.link().isWithin(Name.of(zone))));
    }

    /** Whether the controller would put it right if it worked. It never touches another owner's record. */
    private boolean isLeftBy(ControllerEvidence controller) {
        return desired().ready().stream()
                        .anyMatch(one -> one.cluster().equals(controller.cluster())
                                && controller.publishes(one.claim(), wanted()))
                && registries().stream()
                        .noneMatch(registry -> registry.controller().equals(controller) && registry.isAnothers());
    }

    NameEvidence name() {
        return symptom.name();
    }

    DesiredRecords desired() {
        return symptom.desiredRecords();
    }

    /** The name in the zone that is asked. What a controller writes to that zone's twin does not help here. */
    WantedName wanted() {
        return holding().map(holding -> name().in(holding.zone())).orElse(name());
    }

    List<ControllerEvidence> managers() {
        return desired().managers(wanted());
    }

    /** None unless the name has a record of its own. */
    List<OwnershipRecords> registries() {
        boolean byWildcard = holding()
                .filter(held -> held.holds()
                        && held.sets().stream().noneMatch(set -> set.owner().equals(name().name())))
                .isPresent();
        return !exists || byWildcard
                ? List.of()
                : OwnershipRecords.of(name(), symptom.vantage(), desired()).stream()
                        .filter(registry -> registry.controller().manages(wanted()))
                        .toList();
    }

    RecordPlace place() {
        return new RecordPlace(name(), symptom.vantage());
    }

    Optional<HostedRecords> holding() {
        return place().holding();
    }

    /** What is wanted, and what the zone has. */
    List<String> describe() {
        return place().describe(desired());
    }

    /** A finding on the controller that claims these, and is confirmed by a fresh look at what it should publish. */
    static Explanation blame(
            ControllerEvidence controller, Evidence evidence, String summary, List<UnpublishedRecord> names) {
        ClusterEvidence cluster = controller.cluster();
        return Verdict.found(controller.id(), summary)
                .in(cluster.name())
                .explains(names.stream().map(UnpublishedRecord::symptom).toList())
                .endangers(
                        List.of(),
                        names.isEmpty() ? new VantageEvidence[] {evidence.vantageOf(cluster)} : new VantageEvidence[0])
                .witnessedBy(evidence.names().stream()
                        .filter(controller::manages)
                        .limit(NAMES_DETAILED)
                        .toList())
                .through(ClusterState.Part.CONTROLLERS.of(cluster.name()));
    }

    static List<String> describe(List<UnpublishedRecord> names) {
        Set<NameEvidence> described = new HashSet<>();
        return names.stream()
                .filter(one -> described.add(one.name()))
                .limit(NAMES_DETAILED)
                .flatMap(one -> one.describe().stream())
                .toList();
    }
}
