package dev.parallax.simulator.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import com.google.common.xml.XmlEscapers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/**
 * Route 53's ListHostedZones, GetHostedZone and ListResourceRecordSets, on a loopback port, over zones of a world as
 * they are at each request. It takes any credentials, but the SDK must have some.
 */
public final class Route53StandIn implements AutoCloseable {
    private static final Pattern PATH = Pattern.compile("/2013-04-01/hostedzone(?:/(\\w+)(/rrset)?)?/?");
    private static final String NAMESPACE = " xmlns=\"https://route53.amazonaws.com/doc/2013-04-01/\"";
    private static final int RECORD_SETS_PER_PAGE = 300;

    private record SetKey(Name owner, String type) {}

    /** One record set of a routing policy. */
    public record Choice(String id, String policy, String value) {
        public static Choice weighted(String id, int weight, String value) {
            return new Choice(id, text("Weight", weight), value);
        }

        /** The role is PRIMARY or SECONDARY. */
        public static Choice failover(String role, String value) {
            return new Choice(role, text("Failover", role), value);
        }

        private String xml(String type) {
            return text("SetIdentifier", id)
                    + policy
                    + (type.equals("A") && !InetAddresses.isInetAddress(value)
                            ? tag("AliasTarget", text("DNSName", value) + text("EvaluateTargetHealth", false))
                            : tag("ResourceRecords", tag("ResourceRecord", text("Value", value))));
        }
    }

    private final HttpServer server;
    private final List<Zone> zones = new CopyOnWriteArrayList<>();
    private final Map<String, AtomicInteger> calls = new ConcurrentHashMap<>();
    private final Map<SetKey, List<Choice>> policies = new ConcurrentHashMap<>();
    private volatile boolean denying;

    private Route53StandIn(HttpServer server) {
        this.server = server;
    }

    public static Route53StandIn start() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
            Route53StandIn standIn = new Route53StandIn(server);
            server.createContext("/", standIn::handle);
            server.start();
            return standIn;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen on 127.0.0.1", e);
        }
    }

    /** For an {@code aws} provider's {@code endpoint}. */
    public String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Adds zones to the account. */
    public Route53StandIn list(Zone... more) {
        zones.addAll(List.of(more));
        return this;
    }

    /** Lists these in place of the set that a zone serves. An A record whose value is a name is an alias. */
    public void route(String owner, String type, Choice... choices) {
        policies.put(new SetKey(Name.fromConstantString(owner + "."), type), List.of(choices));
    }

    private Stream<String> bodies(SetKey key, String served) {
        List<Choice> choices = policies.get(key);
        return choices == null ? Stream.of(served) : choices.stream().map(choice -> choice.xml(key.type()));
    }

    public void denyAccess(boolean deny) {
        denying = deny;
    }

    /** How often an action such as {@code ListHostedZones} was called, denied or not. */
    public int calls(String action) {
        return calls.getOrDefault(action, new AtomicInteger()).get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
            if (!exchange.getRequestMethod().equals("GET") || !path.matches()) {
                error(exchange, 400, "InvalidAction", "This stand-in only reads hosted zones");
                return;
            }
            String id = path.group(1);
            String action =
                    id == null ? "ListHostedZones" : path.group(2) == null ? "GetHostedZone" : "ListResourceRecordSets";
            calls.computeIfAbsent(action, unused -> new AtomicInteger()).incrementAndGet();
            Optional<Zone> zone =
                    zones.stream().filter(listed -> listed.id().equals(id)).findFirst();
            if (denying) {
                error(exchange, 403, "AccessDenied", "User is not authorized to perform: route53:" + action);
            } else if (id == null) {
                reply(exchange, 200, action, hostedZones());
            } else if (zone.isEmpty()) {
                error(exchange, 404, "NoSuchHostedZone", "No hosted zone found with ID: " + id);
            } else {
                reply(
                        exchange,
                        200,
                        action,
                        path.group(2) == null ? details(zone.get()) : recordSets(zone.get(), exchange));
            }
        }
    }

    private String hostedZones() {
        return each("HostedZones", zones, Route53StandIn::hostedZone)
                + text("IsTruncated", false)
                + text("MaxItems", 100);
    }

    private static String hostedZone(Zone zone) {
        return tag(
                "HostedZone",
                text("Id", "/hostedzone/" + zone.id())
                        + text("Name", zone.name() + ".")
                        + text("CallerReference", zone.id())
                        + tag("Config", text("PrivateZone", zone.isPrivate())));
    }

    private static String details(Zone zone) {
        return hostedZone(zone)
                + (zone.isPrivate()
                        ? each(
                                "VPCs",
                                zone.networks(),
                                id -> tag("VPC", text("VPCRegion", "us-east-1") + text("VPCId", id)))
                        : tag("DelegationSet", each("NameServers", zone.hosts(), host -> text("NameServer", host))));
    }

    private String recordSets(Zone zone, HttpExchange exchange) {
        SortedMap<SetKey, String> sets =
                new TreeMap<>(Comparator.comparing(SetKey::owner).thenComparing(SetKey::type));
        zone.records().stream()
                .collect(groupingBy(record -> new SetKey(record.getName(), Type.string(record.getType()))))
                .forEach((key, records) -> sets.put(key, values(records)));
        zone.aliases()
                .forEach((owner, target) -> sets.put(
                        new SetKey(owner, "A"),
                        tag(
                                "AliasTarget",
                                text("HostedZoneId", "ZALIASEXAMPLE")
                                        + text("DNSName", target)
                                        + text("EvaluateTargetHealth", false))));
        Optional<String> name = parameter(exchange, "name");
        Optional<String> type = parameter(exchange, "type");
        List<SetKey> rest = sets.keySet().stream()
                .dropWhile(key -> name.filter(start -> !start.equals(escaped(key.owner())))
                                .isPresent()
                        || type.filter(start -> !start.equals(key.type())).isPresent())
                .toList();
        boolean more = rest.size() > RECORD_SETS_PER_PAGE;
        String page = each(
                "ResourceRecordSets",
                more ? rest.subList(0, RECORD_SETS_PER_PAGE) : rest,
                key -> bodies(key, Objects.requireNonNull(sets.get(key)))
                        .map(body -> tag(
                                "ResourceRecordSet",
                                text("Name", escaped(key.owner())) + text("Type", key.type()) + body))
                        .collect(joining()));
        if (more) {
            SetKey next = rest.get(RECORD_SETS_PER_PAGE);
            page += text("NextRecordName", escaped(next.owner())) + text("NextRecordType", next.type());
        }
        return page + text("IsTruncated", more) + text("MaxItems", RECORD_SETS_PER_PAGE);
    }

    private static String values(List<Record> records) {
        return text("TTL", records.get(0).getTTL())
                + each(
                        "ResourceRecords",
                        records,
                        record -> tag("ResourceRecord", text("Value", record.rdataToString())));
    }

    /** Route 53 writes a wildcard in octal. */
    private static String escaped(Name owner) {
        return owner.toString().replace("*", "\\052");
    }

    private static Optional<String> parameter(HttpExchange exchange, String key) {
        return Splitter.on('&')
                .splitToStream(Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()))
                .filter(pair -> pair.startsWith(key + "="))
                .map(pair -> URLDecoder.decode(pair.substring(key.length() + 1), UTF_8))
                .findFirst();
    }

    private static <T> String each(String name, List<T> items, Function<T, String> xml) {
        return tag(name, items.stream().map(xml).collect(joining()));
    }

    private static String text(String name, Object value) {
        return tag(name, XmlEscapers.xmlContentEscaper().escape(value.toString()));
    }

    private static String tag(String name, String xml) {
        return "<" + name + ">" + xml + "</" + name + ">";
    }

    private static void error(HttpExchange exchange, int status, String code, String message) throws IOException {
        reply(
                exchange,
                status,
                "Error",
                tag("Error", text("Type", "Sender") + text("Code", code) + text("Message", message)));
    }

    private static void reply(HttpExchange exchange, int status, String action, String xml) throws IOException {
        byte[] body = ("<?xml version=\"1.0\"?>\n<" + action + "Response" + NAMESPACE + ">" + xml + "</" + action
                        + "Response>")
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/xml");
        // On a connection that is kept, Nagle's algorithm would hold each body back for 40 ms.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
