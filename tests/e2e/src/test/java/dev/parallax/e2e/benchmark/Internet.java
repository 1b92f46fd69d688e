package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The watched names, on loopback. The simulated world's signed root and registry delegate their zones to one NSD. A
 * second NSD with the same data stands in for every vantage's resolver, as one whose cache always has the answer.
 */
final class Internet implements AutoCloseable {
    /** Holds a tenth of the names. The others are in zones of 900. */
    static final String LARGE_ZONE = "large.example";

    private static final List<String> VANTAGES = List.of(
            "name: public, kind: public",
            "name: prod-vpc, kind: vpc, network: vpc-0a1b2c3d",
            "name: prod, kind: cluster, network: vpc-0a1b2c3d");
    static final int ALL_VANTAGES = VANTAGES.size();

    final Nsd resolver;
    final Rotator rotatingResolver;

    private final Closer servers = Closer.create();
    private final World world = World.start(Clock.systemUTC());
    private final NameServer[] hosts = {world.nameServer("ns1.dnshost.example"), world.nameServer("ns2.dnshost.example")
    };
    private final Map<String, Map<String, String>> addressesByZone = new TreeMap<>();
    private final Path zoneFiles;
    private final Nsd authority;
    private final Rotator rotatingAuthority;
    private int serial = 1;

    Internet(Path directory, int names) throws IOException {
        servers.register(world::close);
        zoneFiles = Files.createDirectories(directory.resolve("zones"));
        for (int i = 0; i < names; i++) {
            addressesByZone
                    .computeIfAbsent(zone(i), unused -> new LinkedHashMap<>())
                    .put(name(i), (i % 10 == 0 ? Rotator.ROTATING : "198.19.") + (i / 250 % 250) + "." + (i % 250 + 1));
        }
        for (String zone : addressesByZone.keySet()) {
            write(zone);
            world.delegate(zone, hosts);
        }
        authority = new Nsd(directory.resolve("authority"), zoneFiles, addressesByZone.keySet());
        servers.register(authority::close);
        resolver = new Nsd(directory.resolve("resolver"), zoneFiles, addressesByZone.keySet());
        servers.register(resolver::close);
        rotatingAuthority = new Rotator(authority);
        servers.register(rotatingAuthority::close);
        rotatingResolver = new Rotator(resolver);
        servers.register(rotatingResolver::close);
    }

    static String name(int number) {
        return "host-" + number + "." + zone(number);
    }

    static String zone(int number) {
        return number % 10 == 1 ? LARGE_ZONE : "zone-" + number / 1000 + ".example";
    }

    /** A configuration that watches the first so many names. With rotation, every tenth changes at each query. */
    String configuration(int names, int vantages, boolean rotation) {
        String dns = world.dnsSection();
        for (NameServer host : hosts) {
            dns = dns.replaceFirst(
                    "(?m)^( +" + Pattern.quote(host.address()) + ": ).*",
                    "$1'" + Ports.LOOPBACK + ":" + (rotation ? rotatingAuthority.port() : authority.port) + "'");
        }
        return text("defaults: {interval: %ds}\n", Options.INTERVAL.toSeconds())
                + dns
                + VANTAGES.stream()
                        .limit(vantages)
                        .map(vantage -> text(
                                "  - {%s, resolvers: ['%s:%d'], max-queries-per-second: %d}\n",
                                vantage,
                                Ports.LOOPBACK,
                                rotation ? rotatingResolver.port() : resolver.port,
                                Math.max(10_000, names / 10)))
                        .collect(joining("", "vantages:\n", ""))
                + IntStream.range(0, names)
                        .mapToObj(i -> "  - " + name(i) + "\n")
                        .collect(joining("", "targets:\n", ""));
    }

    void deleteRecord(int number) throws IOException {
        String zone = zone(number);
        addressesByZone.get(zone).remove(name(number));
        write(zone);
        authority.reload(zone);
        resolver.reload(zone);
    }

    /** The registry points at a server that refuses the zone, and so the resolver fails. Gives the number of names. */
    int breakDelegation() {
        world.delegate(LARGE_ZONE, world.nameServer("ns1.old-host.example"));
        resolver.fail(LARGE_ZONE);
        return addressesByZone.get(LARGE_ZONE).size();
    }

    private void write(String zone) throws IOException {
        StringBuilder file = new StringBuilder(text(
                "$TTL 30\n%s. SOA %s. hostmaster.dnshost.example. %d 3600 600 86400 30\n",
                zone, hosts[0].host(), serial++));
        for (NameServer host : hosts) {
            file.append(zone).append(". NS ").append(host.host()).append(".\n");
        }
        addressesByZone.get(zone).forEach((name, address) -> file.append(name + ". A " + address + "\n"));
        Files.move(
                Files.writeString(zoneFiles.resolve("next"), file),
                zoneFiles.resolve(zone + ".zone"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        servers.close();
    }
}
