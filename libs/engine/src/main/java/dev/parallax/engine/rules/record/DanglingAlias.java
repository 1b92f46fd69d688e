package dev.parallax.engine.rules.record;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.engine.evidence.cloud.AliasTarget;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.AskedZone;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;

/** A CNAME or an alias that has outlived its target. */
public final class DanglingAlias implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "A CNAME or a provider's alias points at a name that does not exist.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The alias's target does not exist");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<AliasTarget> missing = !symptom.isDenial() || symptom.hasOutdatedChain()
                ? Optional.empty()
                : AskedZone.aliasTargets(symptom).stream()
                        .filter(target -> target.state() == AliasTarget.State.MISSING)
                        .findFirst();
        if (missing.isPresent()) {
            return explainAlias(symptom, missing.get());
        }
        if (symptom.outcome().chain().isEmpty()
                || !symptom.outcome().status().equals("NXDOMAIN")
                || symptom.hasOutdatedChain()) {
            return Verdict.notThis();
        }
        Alias alias = Lists.reverse(symptom.outcome().chain()).get(0);
        return AnswerOrigin.of(symptom)
                .map(
                        origin -> origin.found(
                                        alias.target(),
                                        "A CNAME points at %s, which does not exist.".formatted(alias.target()))
                                .evidence(Words.sentence("the chain is "
                                        + symptom.reply().chainNames().stream()
                                                .map(Name::text)
                                                .collect(joining(" -> "))))
                                .fix("Point the CNAME of %s at a name that exists, or create %s again."
                                        .formatted(alias.name(), alias.target()))
                                .fix(
                                        "If the name is no longer needed, delete the CNAME: whoever can claim its target would get its traffic."))
                .<Verdict>map(found -> ProvisioningGrace.forLoadBalancer(found, symptom.name(), alias.target()))
                .orElseGet(() -> AnswerOrigin.doubt(symptom));
    }

    private static Verdict explainAlias(Symptom symptom, AliasTarget target) {
        HostedRecords alias = AskedZone.of(symptom).orElseThrow();
        boolean isPrivateTarget =
                alias.zone().isPrivate() && target.name().isWithin(alias.zone().name());
        Explanation found = Verdict.found(
                        target.name(), "An alias points at %s, which does not exist.".formatted(target.name()))
                .in(isPrivateTarget ? alias.zone().id() : null)
                .evidence(alias.describe())
                .evidence(target.proof())
                .evidence("An alias shows no CNAME on the wire, so the answer is just empty.")
                .fix("In %s, point the alias of %s at a name that exists, or delete it."
                        .formatted(Words.zone(alias.zone()), symptom.link()))
                .confirmWith(
                        isPrivateTarget
                                ? Commands.dig(
                                        symptom.resolver(), alias.question().about(target.name()))
                                : Commands.digTrace(alias.question().about(target.name())));
        return ProvisioningGrace.forLoadBalancer(found, symptom.name(), target.name());
    }
}
