package dev.parallax.engine.rules.privatezone;

import dev.parallax.core.fact.VpcAttributes;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.clouds.AwsCommands;
import dev.parallax.engine.evidence.cloud.PrivateZoneBypass;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A VPC asks its private zones only while both of its DNS attributes are on. */
public final class VpcDnsDisabled implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The name fails inside, its private zone is attached, and one of the VPC's two DNS attributes is off.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.ATTACHMENT, "The VPC's DNS is switched off");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.NETWORK_SETTINGS);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        return PrivateZoneBypass.of(symptom)
                .map(VpcDnsDisabled::judgeVpc)
                .orElseGet(() -> UnseenZones.verdict(symptom));
    }

    private static Verdict judgeVpc(PrivateZoneBypass bypass) {
        Symptom symptom = bypass.symptom();
        Optional<VpcAttributes.Switches> known = bypass.switches();
        if (known.isEmpty()) {
            return bypass.lacksAttributes() ? Verdict.cannotTell("VPC's attributes") : Verdict.notThis();
        }
        VpcAttributes.Switches switches = known.get();
        // Without DNS support the resolver is silent. Without host names it answers, from the public DNS.
        boolean explains = symptom.isBreakdown()
                ? !switches.enableDnsSupport() && !isClustersOwnFault(symptom)
                : !switches.enableDnsSupport() || !switches.enableDnsHostnames();
        boolean ownResolver = !switches.enableDnsSupport() && getsAnswers(symptom);
        // Where other servers are asked, a zone that lacks the name has no part in the failure.
        boolean askedElsewhere = ownResolver
                || symptom.privateZone()
                        .filter(zone -> zone.holding().isEmpty())
                        .isPresent();
        if (!explains || (askedElsewhere && !bypass.holding().holds())) {
            return Verdict.notThis();
        }
        List<String> off = Stream.concat(
                        switches.enableDnsSupport() ? Stream.empty() : Stream.of("enableDnsSupport"),
                        switches.enableDnsHostnames() ? Stream.empty() : Stream.of("enableDnsHostnames"))
                .toList();
        Explanation found = Verdict.found(
                        bypass.network(),
                        "%s has %s off, so it does not use its private zones."
                                .formatted(bypass.network(), Words.all(off)))
                .evidence("In %s, %s has enableDnsSupport %s and enableDnsHostnames %s. Private zones need both."
                        .formatted(
                                switches.region(),
                                bypass.network(),
                                switches.enableDnsSupport(),
                                switches.enableDnsHostnames()))
                .evidence(new PrivateZone.Listed(bypass.holding()).proof())
                .evidence(bypass.holding().describe())
                .likelyIf(ownResolver)
                .explains(symptom.isBreakdown() && !ownResolver ? outage(symptom) : List.of());
        off.forEach(attribute -> found.fix("Switch %s on: %s"
                .formatted(attribute, AwsCommands.enable(bypass.network(), switches.region(), attribute))));
        if (ownResolver) {
            found.fix(
                    "The VPC's own resolver is off, so another answers at %s. Make that one forward %s to the VPC's, or add the name there."
                            .formatted(
                                    symptom.vantage().name(),
                                    bypass.holding().zone().name()));
        }
        bypass.overridingRule()
                .ifPresent(rule -> found.fix(
                        "That alone will not do: Resolver rule %s takes the name's queries too.".formatted(rule.id())));
        if (!bypass.holding().holds()) {
            found.fix("The zone lacks %s too: add it there."
                    .formatted(bypass.holding().question().name()));
        }
        return found.confirmWith(AwsCommands.showAttribute(bypass.network(), switches.region(), off.get(0)));
    }

    /** A cluster answers its own names whatever happens upstream, so only a VPC's other names count. */
    private static boolean getsAnswers(Symptom symptom) {
        VantageEvidence vantage = symptom.vantage();
        return !symptom.isBreakdown()
                || (vantage.vantage().kind() == Vantage.Kind.VPC
                        && vantage.canary().isPresent());
    }

    private static boolean isClustersOwnFault(Symptom symptom) {
        VantageEvidence vantage = symptom.vantage();
        return vantage.vantage().kind() == Vantage.Kind.CLUSTER
                && vantage.deadResolvers().contains(symptom.resolver());
    }

    /** All lookups on the network go unanswered with it, whatever their zone. */
    private static List<Symptom> outage(Symptom symptom) {
        return symptom.name().evidence().vantages().stream()
                .filter(symptom.vantage()::sharesPlaceWith)
                .flatMap(vantage -> vantage.symptoms().stream())
                .filter(other -> other.isBreakdown()
                        && !other.vantage().isClusterName(other.link())
                        && !isClustersOwnFault(other))
                .toList();
    }
}
