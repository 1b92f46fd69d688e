package dev.parallax.engine.rules.record;

import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.LoadBalancer;
import dev.parallax.engine.clouds.AwsCommands;
import dev.parallax.engine.evidence.cloud.AliasTarget;
import dev.parallax.engine.evidence.cloud.CloudView;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.ProvisioningGrace;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import java.util.Optional;
import java.util.Set;

/** Something holds on to the name of a load balancer that is gone, or not there yet. Its DNS decides, not the account. */
public final class LoadBalancerMissing implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The watched name is a cloud load balancer's own, and its zone denies it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The load balancer's name does not exist");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<LoadBalancerName> balancer = LoadBalancerName.of(symptom.link());

        if (balancer.isEmpty()
                || !symptom.isDenial()
                || !symptom.outcome().chain().isEmpty()
                || symptom.privateZone().isPresent()) {
            return Verdict.notThis();
        }
        // One that has addresses of only one family is not missing.
        AliasTarget own = AliasTarget.reachedBy(symptom);
        if (!own.isGone()) {
            return Verdict.notThis();
        }
        return AnswerOrigin.of(symptom)
                .<Verdict>map(origin -> explain(symptom, origin, balancer.get())
                        .likelyIf(own.state() == AliasTarget.State.PROBABLY_ADDRESSLESS))
                .orElseGet(() -> AnswerOrigin.doubt(symptom));
    }

    private static Explanation explain(Symptom symptom, AnswerOrigin origin, LoadBalancerName balancer) {
        NameEvidence name = symptom.name();
        Name link = symptom.link();
        Optional<LoadBalancer.Listed> listed = new CloudView(name).loadBalancer(link);
        Explanation found;
        if (ProvisioningGrace.isAwaited(name, link)) {
            found = origin.found(
                            link,
                            "Load balancer %s is still provisioning, and its name does not resolve yet."
                                    .formatted(link))
                    .fix(
                            "Wait: a new load balancer's name takes some minutes to resolve, and resolvers then keep their denial a little longer.");
        } else if (!link.equals(balancer.own())
                && !link.equals(Name.of("dualstack").under(balancer.own()))) {
            found = origin.found(link, "Load balancer %s has no name %s.".formatted(balancer.own(), link))
                    .fix(
                            "A name for one availability zone exists only while the load balancer is in that zone. Use its own name, if that resolves: "
                                    + Commands.digTrace(name.question().about(balancer.own())));
        } else if (listed.isPresent()) {
            found = origin.found(link, "Load balancer %s exists, but its name does not resolve.".formatted(link))
                    .fix("Check its state, and that its subnets have free addresses: "
                            + AwsCommands.showLoadBalancer(listed.get(), balancer.region()));
        } else {
            found = origin.found(link, "No load balancer answers to the name %s.".formatted(link))
                    .fix(
                            "A load balancer that is made again gets a new name. Find it with %s, and change whatever still uses the old one."
                                    .formatted(AwsCommands.listLoadBalancers(balancer)))
                    .fix("Give clients a name in your own zone, which can follow the load balancer.");
            if (new CloudView(name)
                    .loadBalancers(link).stream()
                            .allMatch(reading -> reading.answer().isEmpty())) {
                found.evidence(
                        "No account's load balancers were read. One that was made in the last few minutes looks the same.");
            }
        }
        return ProvisioningGrace.forLoadBalancer(found, name, link);
    }
}
