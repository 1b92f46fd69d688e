package dev.parallax.testing.cloud;

import static java.util.stream.Collectors.groupingBy;

import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.dns.Zone;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.xbill.DNS.Type;

/** One project of Cloud DNS, in pages of three. Its actions are {@code managedZones}, {@code rrsets} and {@code policies}. */
public final class CloudDnsStandIn extends ApiStandIn {
    public static final String PROJECT = "fleet-prod";
    public static final String TOKEN = "stand-in-token";

    private static final int PER_PAGE = 3;

    private final Map<String, Supplier<String>> zones = new ConcurrentSkipListMap<>();
    private final Map<String, Supplier<List<String>>> recordSets = new ConcurrentHashMap<>();
    private final List<String> policies = new CopyOnWriteArrayList<>();

    public static Response error(int status, String reason) {
        return new Response(
                status, "{\"error\": {\"code\": %d, \"errors\": [{\"reason\": \"%s\"}]}}".formatted(status, reason));
    }

    public static String network(String name) {
        return "projects/" + PROJECT + "/global/networks/" + name;
    }

    /** Shows a zone of a world, as it is at each request. */
    public void list(Zone zone, Instant createdAt) {
        zones.put(
                zone.id(),
                () -> zone(
                        zone.id(),
                        zone.name(),
                        "\"creationTime\": \"" + createdAt + "\", "
                                + (zone.isPrivate()
                                        ? visibleTo(zone.networks())
                                        : "\"visibility\": \"public\", \"nameServers\": "
                                                + zone.hosts().stream()
                                                        .map(host -> quoted(host + "."))
                                                        .toList())));
        recordSets.put(
                zone.id(),
                () -> zone.records().stream()
                        .collect(groupingBy(
                                record -> "{\"name\": %s, \"type\": \"%s\""
                                        .formatted(quoted(record.getName().toString()), Type.string(record.getType())),
                                LinkedHashMap::new,
                                Collectors.mapping(record -> quoted(record.rdataToString()), Collectors.toList())))
                        .entrySet()
                        .stream()
                        .map(set -> set.getKey() + ", \"rrdatas\": " + set.getValue() + "}")
                        .toList());
    }

    /** A zone with those further members of its JSON object, and with record sets that each begin with their name. */
    public void list(String id, String name, String members, List<String> sets) {
        zones.put(id, () -> zone(id, name, members));
        recordSets.put(id, () -> sets);
    }

    public void forwardingZone(String id, String name, String network, String target) {
        list(
                id,
                name,
                visibleTo(List.of(network)) + ", \"forwardingConfig\": {\"targetNameServers\": [{\"ipv4Address\": \""
                        + target + "\"}]}",
                List.of());
    }

    public void peeringZone(String id, String name, String network, String peer) {
        list(
                id,
                name,
                visibleTo(List.of(network)) + ", \"peeringConfig\": {\"targetNetwork\": " + link(peer) + "}",
                List.of());
    }

    public void serverPolicy(String name, String network, String target) {
        policies.add(
                "{\"name\": \"%s\", \"networks\": [%s], \"alternativeNameServerConfig\": {\"targetNameServers\": [{\"ipv4Address\": \"%s\"}]}}"
                        .formatted(name, link(network), target));
    }

    private static String zone(String id, String name, String members) {
        return "{\"name\": \"%s\", \"dnsName\": \"%s.\", %s}".formatted(id, name, members);
    }

    private static String visibleTo(List<String> networks) {
        return "\"visibility\": \"private\", \"privateVisibilityConfig\": {\"networks\": "
                + networks.stream().map(CloudDnsStandIn::link).toList() + "}";
    }

    private static String link(String network) {
        return "{\"networkUrl\": \"https://www.googleapis.com/compute/v1/" + network + "\"}";
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    protected String action(Request request) {
        return request.uri().getPath().replaceFirst(".*/", "");
    }

    @Override
    protected Response answer(String action, Request request) {
        if (!request.header("Authorization").equals("Bearer " + TOKEN)) {
            return error(401, "authError");
        }
        String path = request.uri().getPath().replace("/dns/v1/projects/" + PROJECT + "/", "");
        Supplier<List<String>> sets = recordSets.get(path.replaceFirst("^managedZones/(.*)/rrsets$", "$1"));
        if (path.equals("managedZones")) {
            return page(
                    action, request, zones.values().stream().map(Supplier::get).toList());
        } else if (path.equals("policies")) {
            return page(action, request, policies);
        } else if (sets == null) {
            return error(404, "notFound");
        }
        String name = request.parameter("name");
        return page(
                action,
                request,
                sets.get().stream()
                        .filter(set -> name.isEmpty() || set.startsWith("{\"name\": " + quoted(name)))
                        .toList());
    }

    private static Response page(String key, Request request, List<String> all) {
        int from = Integer.parseInt("0" + request.parameter("pageToken"));
        int to = Math.min(all.size(), from + PER_PAGE);
        return new Response(
                200,
                "{\"%s\": %s%s}"
                        .formatted(
                                key,
                                all.subList(from, to),
                                to < all.size() ? ", \"nextPageToken\": \"" + to + "\"" : ""));
    }
}
