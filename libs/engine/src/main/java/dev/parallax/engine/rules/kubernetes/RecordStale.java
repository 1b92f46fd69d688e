package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.clouds.RecordCommands;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The object has a load balancer, and the record leads somewhere else. */
public final class RecordStale implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The record does not lead to the object's load balancer, and nothing else explains it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The record is out of date");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.OBJECTS);
    }

    @Override
    public boolean isExcusedByGrace() {
        return true;
    }

    @Override
    public Verdict judge(Symptom symptom) {
        return UnpublishedRecord.of(symptom)
                .filter(found -> found.exists() && symptom.kind() != Symptom.Kind.PLACEHOLDER)
                .map(RecordStale::explain)
                .orElse(Verdict.notThis());
    }

    private static Verdict explain(UnpublishedRecord unpublished) {
        Symptom symptom = unpublished.symptom();
        NameEvidence name = unpublished.name();
        DesiredRecords.DesiredRecord desired = name.desiredRecords().all().get(0);
        List<Name> hostnames = name.desiredRecords().hostnames();
        List<ControllerEvidence> managers = desired.cluster().controllers().stream()
                .filter(controller -> controller.manages(name))
                .toList();
        Explanation found = Verdict.found(
                        name.name(),
                        "%s does not lead to the load balancer of %s."
                                .formatted(name.name(), desired.claim().title()))
                .in(scopeOf(unpublished))
                .likelyIf(symptom.outcome().chain().isEmpty()
                        && !name.desiredRecords().isDefinite(symptom.outcome()))
                .through(ClusterState.Part.OBJECTS.of(desired.cluster().name()))
                .evidence(unpublished.describe());
        if (managers.isEmpty() && desired.cluster().sees(ClusterState.Part.CONTROLLERS)) {
            found.evidence("No controller in %s manages this name."
                    .formatted(desired.cluster().name()));
        }
        for (ControllerEvidence manager : managers) {
            boolean passive = manager.controller()
                            .value("policy")
                            .filter("create-only"::equals)
                            .isPresent()
                    || manager.controller()
                            .value("dry-run")
                            .filter("true"::equals)
                            .isPresent();
            found.evidence(manager.title()
                            + (passive
                                    ? " manages it, but updates nothing under --dry-run or --policy=create-only."
                                    : " manages it, and shows no fault."))
                    .fix("See why the controller leaves it: "
                            + manager.kubectl("logs", manager.workload(), "--since=10m"));
        }
        // A CNAME can replace only a CNAME: anything else at the name must go first.
        Optional<String> command = zoneOf(unpublished)
                .filter(zone -> hostnames.isEmpty() == symptom.outcome().chain().isEmpty())
                .map(zone -> hostnames.isEmpty()
                        ? RecordCommands.setRecord(
                                zone, name.question(), name.desiredRecords().targets())
                        : RecordCommands.setRecord(
                                zone, new Question(name.name(), RecordType.CNAME), hostnames.subList(0, 1)));
        return found.fix("Point %s at %s%s"
                        .formatted(
                                name.name(),
                                Words.all(name.desiredRecords().targets()),
                                command.map(text -> ": " + text).orElse(".")))
                .fix("If a CDN or proxy rightly stands in front, say so with the target's `expect`, or: "
                        + desired.cluster()
                                .kubectl(
                                        desired.claim().namespace(),
                                        "annotate",
                                        desired.claim().kind().word().toLowerCase(Locale.ROOT),
                                        desired.claim().object(),
                                        Claim.PARALLAX + "ignore=true"))
                .confirmWith(Commands.digTrace(name.question()));
    }

    static @Nullable String scopeOf(UnpublishedRecord unpublished) {
        return privateZoneOf(unpublished).map(PrivateZone::scope).orElse(null);
    }

    /** The listed zone that holds the name's own record. */
    static Optional<HostedZone> zoneOf(UnpublishedRecord unpublished) {
        NameEvidence name = unpublished.name();
        return privateZoneOf(unpublished)
                .map(PrivateZone::holding)
                .orElseGet(() -> name.holdings(name.name()).stream()
                        .filter(holding -> !holding.zone().isPrivate() && holding.holds())
                        .max(HostedRecords.BY_DEPTH))
                .map(HostedRecords::zone);
    }

    private static Optional<PrivateZone> privateZoneOf(UnpublishedRecord unpublished) {
        return unpublished
                .name()
                .privateView()
                .zoneAt(unpublished.symptom().vantage(), unpublished.name().name());
    }
}
