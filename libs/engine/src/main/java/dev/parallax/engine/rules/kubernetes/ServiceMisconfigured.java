package dev.parallax.engine.rules.kubernetes;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The Service exists, and its spec cannot give the answer that is asked for. */
public final class ServiceMisconfigured implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The Service exists and cannot give the answer: its ExternalName is no full name, or it has no port of that name.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CLUSTER_RECORD, "The Service cannot give this answer");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.SERVICE);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        return ServiceText.judge(symptom, ServiceMisconfigured::judge);
    }

    private static Verdict judge(ServiceName name, ServiceLookup lookup) {
        ServiceLookup.Service service = lookup.service();
        if (service == null
                || name.form() == ServiceName.Form.OTHER_DOMAIN
                || (name.couldBeDomain() && !name.isDenied())) {
            return Verdict.notThis();
        }
        ServiceLookup.Naming naming = service.naming();
        if (naming == null) {
            return Verdict.cannotTell("reading of the Service's spec");
        }
        String target = naming.externalName();
        if (target == null) {
            return port(name, naming.ports());
        }
        return name.prefix().isEmpty() ? externalName(name, Name.of(target)) : Verdict.notThis();
    }

    private static Verdict externalName(ServiceName name, Name target) {
        String confirm = ServiceText.kubectl(name, "get", "service", name.service(), "-o", "wide");
        if (InetAddresses.isInetAddress(target.text())) {
            return ServiceText.found(
                            name,
                            "ExternalName Service %s holds the address %s, where only a name works."
                                    .formatted(name.place(), target))
                    .evidence(
                            "The cluster's DNS serves it as a CNAME, so resolvers look for a host called %s, and find none."
                                    .formatted(target))
                    .fix(
                            "Set externalName to a DNS name for %s. Or replace the Service with one of type ClusterIP without a selector, and give it an EndpointSlice with that address."
                                    .formatted(target))
                    .confirmWith(confirm);
        }
        boolean endsInSvc = target.isBelow(Name.of("svc"));
        if (!name.symptom().isDenial()
                || !(endsInSvc || target.isSingleLabel())
                || name.cluster().hasHost(target)) {
            return Verdict.notThis();
        }
        Explanation found = ServiceText.found(
                        name,
                        "ExternalName Service %s points at %s, which is not a full name."
                                .formatted(name.place(), target))
                .evidence("The cluster's DNS serves it as a CNAME, whose target no search list completes.");
        Optional<Name> full = name.cluster().domains().stream()
                .findFirst()
                .filter(unused -> endsInSvc)
                .map(target::under);
        return found.fix(full.map(complete -> "Write the name in full: "
                                + ServiceText.kubectl(
                                        name,
                                        "patch",
                                        "service",
                                        name.service(),
                                        "--type=merge",
                                        "-p",
                                        Patches.set("spec", "externalName", complete.text())))
                        .orElse("Write the name in full, with its domain: "
                                + ServiceText.kubectl(name, "edit", "service", name.service())))
                .confirmWith(confirm);
    }

    /** An SRV name is _port._protocol before the Service's, and only a port with a name has one. */
    private static Verdict port(ServiceName name, List<ServiceLookup.Port> ports) {
        List<String> prefix = name.prefix();
        if (!name.isDenied()
                || name.symptom().name().type() != RecordType.SRV
                || prefix.size() != 2
                || !prefix.stream().allMatch(label -> label.startsWith("_"))) {
            return Verdict.notThis();
        }
        String port = prefix.get(0).substring(1);
        String protocol = prefix.get(1).substring(1).toUpperCase(Locale.ROOT);
        if (ports.stream()
                .anyMatch(known -> known.name().equals(port) && known.protocol().equals(protocol))) {
            return Verdict.notThis();
        }
        List<String> listed = ports.stream()
                .map(known -> "%d/%s (%s)"
                        .formatted(
                                known.number(), known.protocol(), known.name().isEmpty() ? "no name" : known.name()))
                .toList();
        return ServiceText.found(
                        name,
                        "Service %s has no %s port named %s, so that SRV name does not exist."
                                .formatted(name.place(), protocol, port))
                .evidence(ports.isEmpty() ? "It has no ports." : "It has %s.".formatted(Words.all(listed)))
                .fix(
                        "Ask for a port by the name and protocol that it has, or name the right one %s, unless an Ingress or a mesh relies on its present name: %s"
                                .formatted(port, ServiceText.kubectl(name, "edit", "service", name.service())))
                .confirmWith(
                        ServiceText.kubectl(name, "get", "service", name.service(), "-o", "jsonpath={.spec.ports}"));
    }
}
