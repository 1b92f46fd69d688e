package dev.parallax.collectors.aws;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.simulator.cloud.ApiStandIn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/** Route 53 with its paging, its counts and its order of record sets, for accounts of any size. */
final class LargeAccount extends ApiStandIn {
    private record RecordSet(String name, String type, String identifier, String xml) {}

    private record Zone(String id, String name, String vpc, List<RecordSet> sets) {}

    private final Map<String, Zone> zones = new ConcurrentSkipListMap<>();
    /** Route 53 sorts by the reversed labels with a final dot. Its imitations leave that out. */
    volatile String sortSuffix = ".";

    void zone(String id, String name, String vpc) {
        zones.put(
                id,
                new Zone(
                        id,
                        name + ".",
                        vpc,
                        zones.containsKey(id) ? zones.get(id).sets : Collections.synchronizedList(new ArrayList<>())));
    }

    void record(String zone, String name, String type, String value) {
        set(
                zone,
                name,
                type,
                "",
                "<TTL>60</TTL><ResourceRecords><ResourceRecord><Value>" + value
                        + "</Value></ResourceRecord></ResourceRecords>");
    }

    void set(String zone, String name, String type, String identifier, String xml) {
        zones.get(zone).sets.add(new RecordSet(name.replace("*", "\\052") + ".", type, identifier, xml));
    }

    @Override
    protected String action(Request request) {
        String path = request.uri().getPath();
        if (path.endsWith("/hostedzonesbyname")) {
            return "ListHostedZonesByName";
        } else if (path.endsWith("/hostedzone")) {
            return "ListHostedZones";
        }
        return path.contains("/rrset") ? "ListResourceRecordSets" : "GetHostedZone";
    }

    @Override
    protected Response answer(String action, Request request) {
        Zone zone = zones.get(request.uri().getPath().replaceFirst(".*/hostedzone/(\\w+).*", "$1"));
        String xml = switch (action) {
            case "ListHostedZones" ->
                page(
                        "HostedZones",
                        zones.values().stream()
                                .filter(listed -> listed.id.compareTo(request.parameter("marker")) >= 0)
                                .toList(),
                        100,
                        LargeAccount::summary,
                        next -> tag("NextMarker", next.id));
            case "ListHostedZonesByName" ->
                page(
                        "HostedZones",
                        from(
                                zones.values(),
                                listed -> key(listed.name) + " " + listed.id,
                                key(request.parameter("dnsname")) + " " + request.parameter("hostedzoneid")),
                        100,
                        LargeAccount::summary,
                        next -> tag("NextDNSName", next.name) + tag("NextHostedZoneId", next.id));
            case "GetHostedZone" ->
                summary(zone)
                        + (zone.vpc == null
                                ? "<DelegationSet><NameServers><NameServer>ns-1.example.net</NameServer></NameServers></DelegationSet>"
                                : "<VPCs><VPC><VPCRegion>eu-west-1</VPCRegion><VPCId>" + zone.vpc
                                        + "</VPCId></VPC></VPCs>");
            default ->
                page(
                        "ResourceRecordSets",
                        from(
                                zone.sets,
                                set -> key(set.name) + " " + set.type + " " + set.identifier,
                                request.parameter("name").isEmpty()
                                        ? ""
                                        : key(request.parameter("name")) + " " + request.parameter("type") + " "
                                                + request.parameter("identifier")),
                        300,
                        set -> tag(
                                "ResourceRecordSet",
                                tag("Name", set.name)
                                        + tag("Type", set.type)
                                        + tag("SetIdentifier", set.identifier)
                                        + set.xml),
                        next -> tag("NextRecordName", next.name)
                                + tag("NextRecordType", next.type)
                                + tag("NextRecordIdentifier", next.identifier));
        };
        return new Response(200, tag(action + "Response", xml));
    }

    private String key(String name) {
        return String.join(".", Lists.reverse(Name.of(name).labels())) + sortSuffix;
    }

    private static <T> List<T> from(Collection<T> items, Function<T, String> key, String start) {
        TreeMap<String, T> sorted = new TreeMap<>();
        items.forEach(item -> sorted.put(key.apply(item), item));
        return List.copyOf(sorted.tailMap(start).values());
    }

    private static <T> String page(
            String name, List<T> rest, int size, Function<T, String> xml, Function<T, String> next) {
        return tag(name, rest.stream().limit(size).map(xml).collect(joining()))
                + tag("IsTruncated", String.valueOf(rest.size() > size))
                + (rest.size() > size ? next.apply(rest.get(size)) : "");
    }

    private static String summary(Zone zone) {
        return tag(
                "HostedZone",
                tag("Id", "/hostedzone/" + zone.id)
                        + tag("Name", zone.name)
                        + tag("Config", tag("PrivateZone", String.valueOf(zone.vpc != null)))
                        + tag("ResourceRecordSetCount", String.valueOf(zone.sets.size())));
    }

    private static String tag(String name, String xml) {
        return xml.isEmpty() ? "" : "<" + name + ">" + xml + "</" + name + ">";
    }
}
