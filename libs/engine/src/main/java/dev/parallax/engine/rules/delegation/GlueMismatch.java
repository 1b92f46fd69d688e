package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A server inside the zone is found only through the address that the parent keeps for it. */
public final class GlueMismatch implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The parent's glue for a name server is missing, or is not the address that the zone gives.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.DELEGATION, "The glue is missing or wrong");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        List<GlueComparison> wrong = NsMismatch.rightlyListed(zone).stream()
                .map(server -> new GlueComparison(zone.name(), server))
                .filter(glue -> glue.isMissing() || !glue.outdated().isEmpty())
                .toList();
        if (wrong.isEmpty()) {
            return Unseen.servers(zone);
        }
        Delegation delegation = zone.delegation().orElseThrow();
        String parent = ServerLines.parent(delegation);
        Explanation found = Verdict.found(
                        zone.name(),
                        Words.sentence((wrong.stream().allMatch(GlueComparison::isRight)
                                        ? "the glue in %s works, and the zone gives another address for %s"
                                        : "%s lacks the right glue address for %s")
                                .formatted(
                                        parent,
                                        Words.all(wrong.stream()
                                                .map(glue -> glue.server().name())
                                                .toList()))))
                .explains(wrong.size() == zone.servers().size() ? zone.outage() : List.of())
                .endangers(zone)
                .lingersFor(Duration.ofSeconds(delegation.ttl()));
        for (GlueComparison glue : wrong) {
            Nameserver server = glue.server();
            Outcome own = Objects.requireNonNull(server.lookup());
            String given = own instanceof Outcome.Answer || own instanceof Outcome.Denial
                    ? "the zone gives " + Words.answer(own)
                    : "the zone cannot be asked without it";
            found.evidence(Words.sentence("for %s, %s gives %s, and %s"
                    .formatted(
                            server.name(), parent, glue.isMissing() ? "no address" : Words.all(server.glue()), given)));
            if (glue.isRight()) {
                found.fix("In zone %s, set the address of %s to %s, where it answers. Leave the glue as it is."
                        .formatted(zone.name(), server.name(), Words.all(server.glue())));
                continue;
            }
            found.fix(
                    own instanceof Outcome.Denial
                            ? "Add an address record for %s to zone %s. Its glue is %s."
                                    .formatted(server.name(), zone.name(), Words.all(server.glue()))
                            : "%s, set the glue (host record) of %s to %s."
                                    .formatted(
                                            zone.isRegistered() ? "At the registrar" : "In zone " + delegation.parent(),
                                            server.name(),
                                            own.values().isEmpty() ? "its address" : Words.all(own.values())));
        }
        return found.evidence(ServerLines.describe(
                        zone.name(), wrong.stream().map(GlueComparison::server).toList()))
                .confirmWith(
                        Commands.of("dig", "+trace", "+additional", zone.name().absolute(), "NS"));
    }
}
