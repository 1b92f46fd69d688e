package dev.parallax.simulator.dns;

import java.io.IOException;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.Type;

/**
 * A zone's records, which may change while it is served. Owners are written as in a zone file: {@code www},
 * {@code *.apps}, {@code @}. Names in values are absolute, with or without the final dot.
 */
public final class Zone {
    private final String id;
    private final Name origin;
    private final boolean isPrivate;
    private final List<NameServer> servers;
    private final Set<String> networks = new TreeSet<>();
    private final Map<Name, List<Record>> records = new TreeMap<>();
    private final Map<Name, Name> aliases = new TreeMap<>();
    private long ttl = 60;
    private long negativeTtl = 300;
    private long serial = 1;
    private @Nullable Signing signing;
    private boolean compactDenials;

    Zone(String id, Name origin, boolean isPrivate, List<NameServer> servers) {
        this.id = id;
        this.origin = origin;
        this.isPrivate = isPrivate;
        this.servers = List.copyOf(servers);
    }

    /** Unique in its world, and shaped like a hosted zone's id. */
    public String id() {
        return id;
    }

    public String name() {
        return Names.text(origin);
    }

    public boolean isPrivate() {
        return isPrivate;
    }

    /** Those that it was created on; none for a private zone. */
    public List<NameServer> servers() {
        return servers;
    }

    public List<String> hosts() {
        return servers.stream().map(NameServer::host).toList();
    }

    public synchronized List<String> networks() {
        return List.copyOf(networks);
    }

    public synchronized Zone attach(String network) {
        networks.add(network);
        return this;
    }

    public synchronized Zone detach(String network) {
        networks.remove(network);
        return this;
    }

    /** For records set from now on; a minute at first. */
    public synchronized Zone ttl(Duration time) {
        ttl = time.toSeconds();
        return this;
    }

    /** How long resolvers keep its denials; five minutes at first. */
    public synchronized Zone negativeTtl(Duration time) {
        negativeTtl = time.toSeconds();
        return this;
    }

    public Zone a(String owner, String... addresses) {
        return set(owner, "A", addresses);
    }

    public Zone cname(String owner, String target) {
        return set(owner, "CNAME", target);
    }

    /** Replaces the owner's records of that type. */
    public synchronized Zone set(String owner, String type, String... values) {
        Name name = Names.under(origin, owner);
        List<Record> set = new ArrayList<>();
        for (String value : values) {
            try {
                set.add(Record.fromString(name, Type.value(type), DClass.IN, ttl, value, Name.root));
            } catch (IOException e) {
                throw new IllegalArgumentException("'" + value + "' is not a value of type " + type, e);
            }
        }
        return replace(name, Type.value(type), set);
    }

    /** As in Route 53: the owner has the target's addresses, and none if the target is gone. */
    public synchronized Zone alias(String owner, String target) {
        aliases.put(Names.under(origin, owner), Names.absolute(target));
        serial++;
        return this;
    }

    public synchronized Zone remove(String owner) {
        records.remove(Names.under(origin, owner));
        aliases.remove(Names.under(origin, owner));
        serial++;
        return this;
    }

    /** Signs with its present key, or a first one. The parent learns of it only by {@link World#publishDs}. */
    public synchronized Zone sign(Instant from, Instant until) {
        return sign(signing == null ? Signing.newKey() : signing.pair(), from, until);
    }

    /** As an online signer does: NODATA and an NSEC record without types, in place of NXDOMAIN (RFC 9824). */
    public synchronized Zone denyCompactly() {
        compactDenials = true;
        return this;
    }

    synchronized boolean deniesCompactly() {
        return compactDenials;
    }

    public synchronized Zone unsign() {
        signing = null;
        return this;
    }

    /** What a secondary holds once transfers stop: the same SOA, key and records, and none of the later changes. */
    public synchronized Zone copy() {
        Zone copy = new Zone(id, origin, isPrivate, servers);
        copy.records.putAll(records);
        copy.aliases.putAll(aliases);
        copy.ttl = ttl;
        copy.negativeTtl = negativeTtl;
        copy.serial = serial;
        copy.signing = signing;
        copy.compactDenials = compactDenials;
        return copy;
    }

    /** The SOA, then all others in canonical order. */
    public synchronized List<Record> records() {
        return Stream.concat(Stream.of(soa()), records.values().stream().flatMap(List::stream))
                .toList();
    }

    public synchronized Map<Name, Name> aliases() {
        return new TreeMap<>(aliases);
    }

    Name origin() {
        return origin;
    }

    synchronized Zone sign(KeyPair key, Instant from, Instant until) {
        signing = new Signing(origin, key, from, until);
        return this;
    }

    synchronized Optional<Signing> signing() {
        return Optional.ofNullable(signing);
    }

    synchronized Zone replace(Name name, int type, List<Record> set) {
        if (!name.subdomain(origin)) {
            throw new IllegalArgumentException(name + " is outside the zone " + origin);
        }
        List<Record> all = Stream.concat(
                        records.getOrDefault(name, List.of()).stream().filter(record -> record.getType() != type),
                        set.stream())
                .toList();
        records.compute(name, (unused, old) -> all.isEmpty() ? null : all);
        serial++;
        return this;
    }

    synchronized List<Record> find(Name name, int type) {
        if (name.equals(origin) && type == Type.SOA) {
            return List.of(soa());
        }
        if (name.equals(origin) && type == Type.DNSKEY && signing != null) {
            return List.of(signing.key());
        }
        return records.getOrDefault(name, List.of()).stream()
                .filter(record -> record.getType() == type)
                .toList();
    }

    synchronized Optional<Name> aliasOf(Name name) {
        return Optional.ofNullable(aliases.get(name));
    }

    /** A name exists if it or any name below it has a record (RFC 8020). */
    synchronized boolean has(Name name) {
        return name.equals(origin)
                || records.containsKey(name)
                || Stream.concat(records.keySet().stream(), aliases.keySet().stream())
                        .anyMatch(owner -> owner.subdomain(name));
    }

    synchronized Record soa() {
        Name primary = Names.absolute(
                servers.isEmpty() ? "ns.private-dns.example" : servers.get(0).host());
        return new SOARecord(
                origin,
                DClass.IN,
                negativeTtl,
                primary,
                Names.under(origin, "hostmaster"),
                serial,
                7200,
                900,
                1_209_600,
                negativeTtl);
    }
}
