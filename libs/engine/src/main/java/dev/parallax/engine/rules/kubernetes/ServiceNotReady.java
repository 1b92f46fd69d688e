package dev.parallax.engine.rules.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.ServiceLookup;
import dev.parallax.engine.evidence.name.ServiceName;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Patches;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A headless Service's name is made of its ready pods' addresses, so without any it does not exist. */
public final class ServiceNotReady implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "A headless Service has no ready endpoints.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CLUSTER_RECORD, "The Service has no ready endpoint");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.SERVICE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<ServiceName> name = ServiceName.of(symptom);
        return name.flatMap(ServiceName::lookup)
                .map(ServiceLookup::service)
                .filter(service -> service.headless()
                        && service.ready() == 0
                        && !(service.publishesNotReady() && service.notReady() > 0))
                .map(service -> explain(name.orElseThrow(), service))
                .orElse(Verdict.notThis());
    }

    private static Verdict explain(ServiceName name, ServiceLookup.Service service) {
        String selector = new TreeMap<>(service.selector())
                .entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .collect(joining(","));
        Explanation found = Verdict.found(
                        name.symptom().subject(),
                        "Headless Service %s/%s has no ready endpoint, so its name does not exist."
                                .formatted(name.namespace(), name.service()))
                .in(name.cluster().name())
                .through(ClusterState.Part.OBJECTS.of(name.cluster().name()))
                .evidence(
                        service.notReady() == 0
                                ? "It has no endpoints at all"
                                        + (selector.isEmpty() ? "." : ": no running pod matches " + selector + ".")
                                : "It has %s, none ready, and publishNotReadyAddresses is off."
                                        .formatted(Words.count(service.notReady(), "endpoint")))
                .fix("See why its pods are not ready: "
                        + name.cluster().kubectl(name.namespace(), "describe", "pods", "--selector=" + selector));
        if (service.notReady() > 0) {
            found.fix("If they need each other's names to become ready, set publishNotReadyAddresses: "
                    + name.cluster()
                            .kubectl(
                                    name.namespace(),
                                    "patch",
                                    "service",
                                    name.service(),
                                    "--type=merge",
                                    "-p",
                                    Patches.set("spec", "publishNotReadyAddresses", true)));
        }
        return found.confirmWith(name.cluster()
                .kubectl(
                        name.namespace(),
                        "get",
                        "endpointslices",
                        "--selector=kubernetes.io/service-name=" + name.service()));
    }
}
