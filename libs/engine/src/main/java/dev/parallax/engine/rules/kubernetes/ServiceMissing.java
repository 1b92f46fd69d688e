package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.ServiceLookup;
import dev.parallax.engine.evidence.name.ServiceName;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;

/** The name is a Service's, and there is no such Service in that namespace. */
public final class ServiceMissing implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "There is no such Service.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CLUSTER_RECORD, "There is no such Service");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.SERVICE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<ServiceName> service = ServiceName.of(symptom);
        if (service.isEmpty()) {
            return Verdict.notThis();
        }
        return service.get()
                .lookup()
                .map(lookup -> judge(service.get(), lookup))
                .orElse(Verdict.cannotTell("view of the cluster's Services"));
    }

    private static Verdict judge(ServiceName name, ServiceLookup lookup) {
        if (lookup.service() != null
                || (name.guessed()
                        && !lookup.namespaceExists()
                        && lookup.elsewhere().isEmpty())) {
            return Verdict.notThis();
        }
        String place = name.namespace() + "/" + name.service();
        Explanation found = Verdict.found(
                        name.symptom().subject(),
                        "There is no Service %s in %s%s."
                                .formatted(
                                        place,
                                        name.cluster().name(),
                                        lookup.elsewhere().isEmpty()
                                                ? ""
                                                : ", but there is one of that name in namespace "
                                                        + Words.some(lookup.elsewhere())))
                .in(name.cluster().name())
                .through(ClusterState.Part.OBJECTS.of(name.cluster().name()))
                .evidence(
                        lookup.namespaceExists()
                                ? "Namespace %s has no Service %s.".formatted(name.namespace(), name.service())
                                : "There is no namespace %s.".formatted(name.namespace()));
        if (lookup.elsewhere().isEmpty()) {
            found.fix(
                    "Check the spelling against " + name.cluster().kubectl(null, "get", "services", "--all-namespaces")
                            + ", or create the Service: "
                            + name.cluster().kubectl(name.namespace(), "expose", "deployment", name.service()));
        } else {
            Name domain = name.cluster().vantage().resolvConf().clusterDomain().orElse(Suffixes.CLUSTER_LOCAL);
            String full = name.service() + "." + lookup.elsewhere().get(0) + ".svc." + domain;
            found.fix("Use the name %s. Or keep this name, as an alias: %s"
                    .formatted(
                            full,
                            name.cluster()
                                    .kubectl(
                                            name.namespace(),
                                            "create",
                                            "service",
                                            "externalname",
                                            name.service(),
                                            "--external-name",
                                            full)));
        }
        return found.confirmWith(name.cluster().kubectl(name.namespace(), "get", "service", name.service()));
    }
}
