package dev.parallax.simulator.dns;

import static java.util.stream.Collectors.joining;

import java.security.KeyPair;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/**
 * A small private internet on loopback sockets: a signed root, registries, name servers and resolvers. All of it may
 * change while it runs.
 *
 * <pre>{@code
 * try (World world = World.start(Clock.systemUTC())) {
 *     Zone zone = world.domain("example.com").a("www", "198.51.100.10");
 *     String yaml = world.dnsSection() + "vantages: [{name: public, resolvers: ['" + world.resolver().socket() + "']}]";
 *     world.delegate("example.com", world.nameServer("ns1.old-host.example"));
 * }
 * }</pre>
 */
public final class World implements AutoCloseable {
    /** All are bound at the start, so that a configuration stays right when servers are added later. */
    private static final int NAME_SERVER_ADDRESSES = 48;

    private static final Duration REGISTRY_TTL = Duration.ofDays(2);
    private static final Duration REGISTRY_SIGNATURES = Duration.ofDays(3650);

    private final Clock clock;
    private final Sockets sockets = new Sockets();
    private final KeyPair registryKey = Signing.newKey();
    private final Map<String, Integer> ports = new LinkedHashMap<>();
    private final Queue<String> freeAddresses = new ConcurrentLinkedQueue<>();
    private final Map<String, NameServer> nameServers = new ConcurrentHashMap<>();
    private final Map<Name, Zone> registries = new ConcurrentHashMap<>();
    private final Map<Name, Zone> delegated = new ConcurrentHashMap<>();
    private final List<Zone> zones = new CopyOnWriteArrayList<>();
    private final AtomicInteger hostedZones = new AtomicInteger();
    private final Zone root;
    private final NameServer registryServer;
    private final NameServer hostsServer;

    private World(Clock clock) {
        this.clock = clock;
        for (int i = 1; i <= NAME_SERVER_ADDRESSES; i++) {
            ports.put("192.0.2." + i, sockets.open());
        }
        freeAddresses.addAll(ports.keySet());
        NameServer rootServer = nameServer("a.root-servers.example");
        registryServer = nameServer("a.registry.example");
        hostsServer = nameServer("ns.hosts.example");
        root = registry(Name.root, rootServer);
        root.a(registryServer.host(), registryServer.address());
        Stream.of("example", "com", "net", "org", "uk", "co.uk").forEach(this::registry);
        registry("example").a(hostsServer.host() + ".", hostsServer.address());
        Stream.of(hostsServer, registryServer, rootServer).forEach(this::publishAddress);
    }

    /** The clock ages caches and signatures. */
    public static World start(Clock clock) {
        return new World(clock);
    }

    public Clock clock() {
        return clock;
    }

    public Zone root() {
        return root;
    }

    /** A registry's zone, which is made on first use. All registries share one server. */
    public synchronized Zone registry(String name) {
        Zone known = registries.get(Names.absolute(name));
        if (known != null) {
            return known;
        }
        Zone zone = registry(Names.absolute(name), registryServer);
        parentOf(zone.origin()).set(name + ".", "NS", registryServer.host());
        publishDs(zone);
        return zone;
    }

    /** A zone on two servers of its own, to which its parent delegates. */
    public Zone domain(String name) {
        return delegate(zone(name));
    }

    /** A public zone on those servers, or else on two new ones. Nothing is delegated to it yet. */
    public synchronized Zone zone(String name, NameServer... servers) {
        List<NameServer> hosts = List.of(servers);
        if (hosts.isEmpty()) {
            int number = hostedZones.incrementAndGet();
            hosts = List.of(
                    nameServer("ns-" + number + "a.dnshost.example"), nameServer("ns-" + number + "b.dnshost.example"));
        }
        Zone zone = create(Names.absolute(name), hosts);
        for (NameServer server : hosts) {
            if (Names.absolute(server.host()).subdomain(zone.origin())) {
                zone.a(server.host() + ".", server.address());
            } else {
                publishAddress(server);
            }
        }
        return zone;
    }

    /** A zone that only the resolvers of its networks see. */
    public synchronized Zone privateZone(String name, String... networks) {
        Zone zone = create(Names.absolute(name), List.of());
        Stream.of(networks).forEach(zone::attach);
        return zone;
    }

    /** A server without zones. Its host gets an address record once a zone or a delegation names it. */
    public NameServer nameServer(String host) {
        String address = deadAddress();
        int port = Objects.requireNonNull(ports.get(address));
        NameServer server = new NameServer(Names.absolute(host), address, port, this::addressesOf);
        nameServers.put(address, server);
        sockets.assign(port, server);
        return server;
    }

    /** An address at which nothing answers. Use it for wrong glue: a query to a made-up one would leave the machine. */
    public String deadAddress() {
        String address = freeAddresses.poll();
        if (address == null) {
            throw new IllegalStateException("a world has room for " + NAME_SERVER_ADDRESSES + " name servers");
        }
        return address;
    }

    /** All of them, the root's and the registries' included. */
    public List<NameServer> nameServers() {
        return List.copyOf(nameServers.values());
    }

    /** Points the parent at the zone's own servers. */
    public synchronized Zone delegate(Zone zone) {
        delegate(zone.name(), zone.servers().toArray(NameServer[]::new));
        delegated.put(zone.origin(), zone);
        return zone;
    }

    /** Points the parent at any servers, with glue for those inside the name. With none, ends the delegation. */
    public synchronized void delegate(String name, NameServer... servers) {
        Zone parent = parentOf(name);
        parent.set(name + ".", "NS", Stream.of(servers).map(NameServer::host).toArray(String[]::new));
        for (NameServer server : servers) {
            if (Names.absolute(server.host()).subdomain(Names.absolute(name))) {
                parent.a(server.host() + ".", server.address());
            } else {
                publishAddress(server);
            }
        }
    }

    /** Puts the DS of the zone's present key into its parent, in place of any other. */
    public void publishDs(Zone zone) {
        Signing signing = zone.signing().orElseThrow(() -> new IllegalStateException(zone.name() + " is not signed"));
        parentOf(zone.origin()).replace(zone.origin(), Type.DS, List.of(signing.ds()));
    }

    /** The zone that holds the name's delegation, or would: the narrowest above it that was ever delegated. */
    public synchronized Zone parentOf(String name) {
        Name child = Names.absolute(name);
        registry(Names.text(Names.suffix(child, 2)));
        return parentOf(child);
    }

    /** A resolver on the public internet. */
    public Resolver resolver() {
        return listen(null);
    }

    /** A resolver that also sees the private zones attached to that network. */
    public Resolver resolver(String network) {
        return listen(network);
    }

    /** The {@code dns} section of a configuration that keeps every trace inside this world. */
    public String dnsSection() {
        return "dns:\n  root-servers: [" + root.servers().get(0).address() + "]\n"
                + "  trust-anchors: ['. DS " + root.signing().orElseThrow().ds().rdataToString() + "']\n"
                + "  redirects:\n"
                + ports.entrySet().stream()
                        .map(port -> "    " + port.getKey() + ": '" + Sockets.LOOPBACK + ":" + port.getValue() + "'\n")
                        .collect(joining());
    }

    @Override
    public void close() {
        sockets.close();
    }

    Optional<NameServer> serverAt(String address) {
        return Optional.ofNullable(nameServers.get(address));
    }

    Stream<Zone> attachedTo(String network) {
        return zones.stream().filter(zone -> zone.isPrivate() && zone.networks().contains(network));
    }

    /** What a provider finds for an alias, which it does without asking any server. */
    List<Record> addressesOf(Name target) {
        return Names.narrowest(delegated.values().stream(), Zone::origin, target)
                .map(zone -> zone.find(target, Type.A))
                .orElse(List.of());
    }

    private Resolver listen(@Nullable String network) {
        int port = sockets.open();
        Resolver resolver = new Resolver(this, network, port);
        sockets.assign(port, resolver);
        return resolver;
    }

    private Zone create(Name origin, List<NameServer> servers) {
        Zone zone =
                new Zone(String.format(Locale.ROOT, "Z%04dEXAMPLE", zones.size()), origin, servers.isEmpty(), servers);
        zones.add(zone);
        zone.set("@", "NS", zone.hosts().toArray(String[]::new));
        servers.forEach(server -> server.serve(zone));
        return zone;
    }

    private Zone registry(Name origin, NameServer server) {
        Instant now = clock.instant();
        Zone zone = create(origin, List.of(server))
                .ttl(REGISTRY_TTL)
                .sign(registryKey, now.minus(Duration.ofDays(1)), now.plus(REGISTRY_SIGNATURES));
        registries.put(origin, zone);
        delegated.put(origin, zone);
        return zone;
    }

    private Zone parentOf(Name child) {
        return Names.narrowest(delegated.values().stream(), Zone::origin, new Name(child, 1))
                .orElseThrow();
    }

    /** Gives the server's host an address record, in a domain made for that purpose if it has none. */
    private void publishAddress(NameServer server) {
        Zone zone = parentOf(server.host());
        if (registries.containsKey(zone.origin())) {
            Zone registry = zone;
            zone = create(
                    Names.suffix(
                            Names.absolute(server.host()), registry.origin().labels() + 1),
                    List.of(hostsServer));
            registry.set(zone.name() + ".", "NS", hostsServer.host());
            delegated.put(zone.origin(), zone);
        }
        zone.a(server.host() + ".", server.address());
    }
}
