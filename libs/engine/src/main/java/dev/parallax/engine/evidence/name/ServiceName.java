package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.ServiceLookup;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.facts.DatedFact;
import java.util.List;
import java.util.Optional;

/**
 * The Service that a name in a cluster stands for.
 *
 * @param guessed whether it was written as service.namespace, which could be a domain as well
 */
public record ServiceName(Symptom symptom, ClusterEvidence cluster, String namespace, String service, boolean guessed) {
    public static Optional<ServiceName> of(Symptom symptom) {
        return symptom.vantage().cluster().filter(unused -> symptom.isDenial()).flatMap(cluster -> {
            Name link = symptom.link();
            Name services = Name.of("svc")
                    .under(symptom.vantage()
                            .vantage()
                            .resolvConf()
                            .clusterDomain()
                            .orElse(Suffixes.CLUSTER_LOCAL));
            List<String> labels = link.labels();
            boolean guessed = labels.size() == 2
                    && link.equals(symptom.name().name())
                    && !symptom.name().isExpectedOutside();
            int own = link.isBelow(services)
                    ? labels.size() - services.labels().size()
                    : guessed || (labels.size() == 3 && labels.get(2).equals("svc")) ? 2 : 0;
            return own < 2
                    ? Optional.empty()
                    : Optional.of(new ServiceName(symptom, cluster, labels.get(own - 1), labels.get(own - 2), guessed));
        });
    }

    public String key() {
        return ServiceLookup.key(cluster.name(), namespace, service);
    }

    /** Empty while the API has not shown it. */
    public Optional<ServiceLookup> lookup() {
        return symptom.name()
                .evidence()
                .trusted(symptom.name().question(), ServiceLookup.class, key())
                .map(DatedFact::fact)
                .filter(lookup -> lookup.failure() == null);
    }

    /** Whether the name is the Service's own, and the API shows all that its DNS needs to answer it. */
    boolean shouldResolve() {
        return symptom.link().text().startsWith(service + "." + namespace + ".")
                && symptom.name().type() == RecordType.A
                && lookup().map(ServiceLookup::service)
                        .filter(found -> !found.headless()
                                || found.ready() > 0
                                || (found.publishesNotReady() && found.notReady() > 0))
                        .isPresent();
    }
}
