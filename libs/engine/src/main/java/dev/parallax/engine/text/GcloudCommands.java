package dev.parallax.engine.text;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Forwarding;
import dev.parallax.core.fact.HostedZone;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Commands of the Google Cloud command line. */
public final class GcloudCommands {
    private static final String COMPUTE = "https://www.googleapis.com/compute/v1/";

    private GcloudCommands() {}

    static String writeRecord(String verb, HostedZone zone, Question record, List<String> rdata, int ttl) {
        return Commands.of(
                "gcloud",
                "dns",
                "record-sets",
                verb,
                record.name().absolute(),
                project(zone),
                "--zone=" + zone.id(),
                "--type=" + record.type(),
                "--ttl=" + ttl,
                "--rrdatas=" + list(rdata));
    }

    /** A comma within an item needs another separator, announced as "gcloud topic escaping" describes. */
    private static String list(List<String> items) {
        String all = String.join("", items);
        if (!all.contains(",") && !all.startsWith("^")) {
            return String.join(",", items);
        }
        String separator = "|";
        for (int n = 1; all.contains(separator); n++) {
            separator = "|" + n + "|";
        }
        return "^" + separator + "^" + String.join(separator, items);
    }

    /** The flag replaces the zone's networks, so the command names those that it has as well. */
    static String attach(HostedZone zone, String network) {
        return setNetworks(zone, Stream.concat(networks(zone).map(HostedZone.Network::id), Stream.of(network)));
    }

    public static String detach(HostedZone zone, String network) {
        return setNetworks(
                zone, networks(zone).filter(attached -> !attached.is(network)).map(HostedZone.Network::id));
    }

    private static Stream<HostedZone.Network> networks(HostedZone zone) {
        return zone.networks().stream().filter(network -> !network.isCluster());
    }

    private static String setNetworks(HostedZone zone, Stream<String> networks) {
        return Commands.of(
                "gcloud",
                "dns",
                "managed-zones",
                "update",
                zone.id(),
                project(zone),
                "--networks="
                        + networks.map(path -> path.startsWith("projects/") ? COMPUTE + path : path)
                                .collect(joining(",")));
    }

    static String setRegistrarServers(HostedZone zone, List<Name> servers) {
        return Commands.of(
                "gcloud",
                "domains",
                "registrations",
                "configure",
                "dns",
                zone.name(),
                project(zone),
                "--name-servers=" + servers.stream().map(Name::text).collect(joining(",")));
    }

    public static String dropAlternativeServers(Forwarding.Rule policy) {
        return Commands.of(
                "gcloud",
                "dns",
                "policies",
                "update",
                policy.id(),
                "--project=" + policy.home(),
                "--alternative-name-servers=",
                "--private-alternative-name-servers=");
    }

    private static String project(HostedZone zone) {
        return "--project=" + Objects.requireNonNullElse(zone.project(), "PROJECT");
    }
}
