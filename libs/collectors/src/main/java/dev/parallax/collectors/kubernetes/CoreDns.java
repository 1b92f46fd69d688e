package dev.parallax.collectors.kubernetes;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.net.InetAddresses;
import dev.parallax.core.fact.ClusterDns;
import dev.parallax.core.fact.ClusterDns.Flavour;
import dev.parallax.core.fact.ClusterState.Gap;
import dev.parallax.core.fact.ClusterState.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cluster's own DNS. */
final class CoreDns {
    private static final Layout USUAL = new Layout(
            "kube-system",
            "coredns",
            List.of("kube-dns", "coredns"),
            "deployment/coredns",
            Map.of("k8s-app", "kube-dns"));
    private static final Layout OPENSHIFT = new Layout(
            "openshift-dns",
            "dns-default",
            List.of("dns-default"),
            "daemonset/dns-default",
            Map.of("dns.operator.openshift.io/daemonset-dns", "default"));
    static final Set<String> NAMESPACES = Set.of(USUAL.namespace, OPENSHIFT.namespace);

    private static final String CUSTOM = "coredns-custom";
    private static final String NODE_HOSTS = "NodeHosts";
    private static final Pattern SECRET_LINE = Pattern.compile(
            "(?im)^([ \\t]*(?:secret|credentials|aws_access_key|password|token|api_?key)[ \\t]+)[^{}\\n]+");

    /** The names that a distribution uses. The workload and the labels serve when no Service leads to others. */
    private record Layout(
            String namespace,
            String configMap,
            List<String> services,
            String workload,
            Map<String, String> podLabels) {}

    private record Installed(Layout layout, ResourceWatch<ConfigMap> config, Optional<Service> service) {
        Map<String, String> podLabels() {
            return service.map(Service::selector)
                    .filter(labels -> !labels.isEmpty())
                    .orElse(layout.podLabels);
        }

        ObjectSelection pods() {
            return ObjectSelection.labelled(Resource.PODS, layout.namespace, ObjectFields.selector(podLabels()));
        }
    }

    private final ResourceWatches watches;
    private final ResourceWatch<Service> services;
    private final ResourceWatch<ConfigMap> usual;
    private final ResourceWatch<ConfigMap> custom;
    private final ResourceWatch<ConfigMap> openShift;
    private final Map<ObjectSelection, ResourceWatch<Pod>> pods = new HashMap<>();
    private final Map<ObjectSelection, ResourceWatch<List<Endpoint>>> slices = new HashMap<>();
    private final DnsHistory history = new DnsHistory();
    private Optional<Installed> installed = Optional.empty();

    CoreDns(ResourceWatches watches, ResourceWatch<Service> services) {
        this.watches = watches;
        this.services = services;
        usual = configMap(watches, USUAL.namespace, USUAL.configMap);
        custom = configMap(watches, USUAL.namespace, CUSTOM);
        openShift = configMap(watches, OPENSHIFT.namespace, OPENSHIFT.configMap);
    }

    private static ResourceWatch<ConfigMap> configMap(ResourceWatches watches, String namespace, String name) {
        return watches.start(
                ObjectSelection.named(Resource.CONFIG_MAPS, namespace, name), (object, before) -> ConfigMap.of(object));
    }

    /** Watches the pods and the endpoints of whichever kind is installed now. */
    void follow() {
        installed = find(OPENSHIFT, openShift).or(() -> find(USUAL, usual));
        watches.keep(
                pods, installed.map(Installed::pods).stream().collect(toSet()), (object, before) -> Pod.of(object));
        watches.keep(
                slices,
                installed
                        .flatMap(Installed::service)
                        .map(service -> ObjectSelection.endpointsOf(service.namespace(), service.name()))
                        .stream()
                        .collect(toSet()),
                (object, before) -> Endpoint.ofSlice(object));
    }

    private Optional<Installed> find(Layout layout, ResourceWatch<ConfigMap> config) {
        return config.get(layout.namespace, layout.configMap)
                .map(found -> new Installed(
                        layout,
                        config,
                        layout.services.stream()
                                .flatMap(name -> services.get(layout.namespace, name).stream())
                                .findFirst()));
    }

    /** The log that says why, while no pod is ready. */
    Optional<ContainerLogs.Source> log() {
        return pods.values().stream()
                .flatMap(watch -> watch.all().stream())
                .max(Pod.LIVELINESS)
                .filter(pod -> !pod.ready() && pod.hasRun() && !pod.containers().isEmpty())
                .map(pod -> ContainerLogs.Source.of(
                        pod,
                        pod.container("coredns").orElse(pod.containers().get(0)).name()));
    }

    /** Nothing while a part is blind: an unknown Service or unknown pods would read as missing ones. */
    Optional<ClusterDns> describe(List<Workload> workloads, List<String> errors) {
        return installed
                .filter(unused -> gaps().findAny().isEmpty())
                .flatMap(dns -> dns.config
                        .get(dns.layout.namespace, dns.layout.configMap)
                        .map(config -> describe(dns, config, workloads, errors)));
    }

    private ClusterDns describe(Installed dns, ConfigMap config, List<Workload> workloads, List<String> errors) {
        Layout layout = dns.layout;
        ResourceWatch<Pod> watch = Objects.requireNonNull(pods.get(dns.pods()));
        Optional<Workload> workload = workloads.stream()
                .filter(candidate -> candidate.namespace().equals(layout.namespace)
                        && candidate
                                .podLabels()
                                .entrySet()
                                .containsAll(dns.podLabels().entrySet()))
                .max(Comparator.comparing(candidate -> candidate.name().equals(layout.configMap)));
        Optional<ConfigMap> extra = custom.get(layout.namespace, CUSTOM);
        DnsHistory.Sight sight = new DnsHistory.Sight(
                config.entry("Corefile"),
                config.entry(NODE_HOSTS),
                extra.map(ConfigMap::data).orElse(Map.of()),
                workload.map(found -> found.pods(watch))
                        .orElseGet(() -> Pod.summary(watch.all(), watch.all().size())),
                watch.all().stream().collect(Collectors.toMap(Pod::name, Pod::restarts)));
        Map<String, Instant> modified = new TreeMap<>();
        Optional.ofNullable(config.modified())
                .ifPresent(at -> modified.put(layout.namespace + "/" + layout.configMap, at));
        extra.map(ConfigMap::modified).ifPresent(at -> modified.put(layout.namespace + "/" + CUSTOM, at));
        history.see(sight, modified, Instant.now());
        return new ClusterDns(
                layout.equals(OPENSHIFT)
                        ? Flavour.OPENSHIFT
                        : config.data().containsKey(NODE_HOSTS) ? Flavour.K3S : Flavour.KUBERNETES,
                layout.namespace,
                layout.configMap,
                workload.map(found -> found.kind() + "/" + found.name()).orElse(layout.workload),
                withoutSecrets(sight.corefile()),
                sight.nodeHosts(),
                new TreeMap<>(Maps.transformValues(sight.custom(), CoreDns::withoutSecrets)),
                sight.pods(),
                slices.values().stream()
                        .findAny()
                        .map(found -> Endpoint.count(
                                found.all().stream().flatMap(List::stream).toList(), true))
                        .orElse(null),
                dns.service
                        .map(Service::clusterIp)
                        .filter(InetAddresses::isInetAddress)
                        .orElse(null),
                errors,
                history.lostHosts(),
                history.changes());
    }

    /** Plugins such as tsig, etcd and route53 take keys inline. */
    private static String withoutSecrets(String configuration) {
        return SECRET_LINE.matcher(LogLines.redacted(configuration)).replaceAll("$1[redacted] ");
    }

    Stream<Gap> gaps() {
        List<ResourceWatch<?>> needed = new ArrayList<>(installed
                .map(dns -> dns.layout.equals(OPENSHIFT)
                        ? List.<ResourceWatch<?>>of(openShift, services)
                        : List.<ResourceWatch<?>>of(usual, custom, services))
                .orElse(List.of(usual, openShift)));
        needed.addAll(pods.values());
        needed.addAll(slices.values());
        return ResourceWatches.gaps(Part.DNS, needed);
    }
}
