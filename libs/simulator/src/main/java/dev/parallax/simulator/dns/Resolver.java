package dev.parallax.simulator.dns;

import com.google.common.net.InetAddresses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/**
 * A recursive resolver. For each name of a chain it tries its block list, then the narrowest of its forwarding rules
 * and its network's private zones, then the public name servers. At first it caches, and does not validate.
 */
public final class Resolver extends DnsServer {
    /** What a block list answers. None carries an SOA. */
    public enum Block {
        NXDOMAIN,
        EMPTY,
        ZERO_ADDRESS
    }

    private static final int LONGEST_CHAIN = 16;
    private static final int MOST_HOPS = 8;

    private final World world;
    private final @Nullable String network;
    private final Recursion recursion;
    private final ReplyCache cache;
    private final Map<Name, List<Resolver>> forwarding = new ConcurrentHashMap<>();
    private final Map<Name, Block> blocked = new ConcurrentHashMap<>();
    private final Map<Name, AtomicInteger> turns = new ConcurrentHashMap<>();
    private final Map<Name, AtomicInteger> firstTurns = new ConcurrentHashMap<>();
    private final Map<Name, String> pinned = new ConcurrentHashMap<>();
    private volatile boolean caching = true;
    private volatile boolean validating;
    private volatile boolean dropsCachedSoa;
    private volatile boolean relaysRefusals;
    private volatile boolean upstreamFails;
    private volatile int aaaaError = Rcode.NOERROR;

    Resolver(World world, @Nullable String network, int port) {
        super(port);
        this.world = world;
        this.network = network;
        this.recursion = new Recursion(world);
        this.cache = new ReplyCache(world.clock());
    }

    /** Without a cache, every change in the world shows at once. */
    public Resolver caching(boolean on) {
        caching = on;
        return this;
    }

    public Resolver validating(boolean on) {
        validating = on;
        return this;
    }

    /** Sends names under the suffix ({@code .} for all) to the upstreams in turn; with none, ends that rule. */
    public Resolver forward(String suffix, Resolver... upstreams) {
        forwarding.compute(Names.absolute(suffix), (unused, old) -> upstreams.length == 0 ? null : List.of(upstreams));
        return this;
    }

    /** Gives a denial its SOA only the first time, as dnsmasq does. */
    public void dropSoaFromCachedDenials() {
        dropsCachedSoa = true;
    }

    /** Answers A queries for just this name itself, as from a hosts file. */
    public void pin(String name, String address) {
        pinned.put(Names.absolute(name), address);
    }

    /** Passes an upstream's REFUSED on, as CoreDNS does, where others make it SERVFAIL. */
    public void relayRefusals() {
        relaysRefusals = true;
    }

    /** Forgets answers, denials and referrals. */
    public void flush() {
        cache.flush();
        recursion.flush();
    }

    /** Fills the cache as a client's query would. */
    public void lookUp(String name, String type) {
        resolve(Names.absolute(name), Type.value(type), DnssecBits.NONE, 0);
    }

    /** Blocks the name and all below it. */
    public void block(String name, Block how) {
        blocked.put(Names.absolute(name), how);
    }

    /** SERVFAIL for all but its private zones and what it has cached. */
    public void loseUpstream() {
        upstreamFails = true;
    }

    /** Answers every AAAA query with that code, such as {@code SERVFAIL} or {@code NXDOMAIN}. */
    public void failAaaa(String rcode) {
        aaaaError = Rcode.value(rcode);
    }

    @Override
    public void recover() {
        super.recover();
        blocked.clear();
        pinned.clear();
        upstreamFails = false;
        aaaaError = Rcode.NOERROR;
    }

    @Override
    Reply answer(Name name, int type, DnssecBits dnssec) {
        return resolve(name, type, dnssec, 0);
    }

    private Reply resolve(Name name, int type, DnssecBits dnssec, int hops) {
        if (type == Type.AAAA && aaaaError != Rcode.NOERROR) {
            return Reply.error(aaaaError);
        }
        List<Record> chain = new ArrayList<>();
        Name current = name;
        while (chain.size() < LONGEST_CHAIN && hops < MOST_HOPS) {
            Reply reply = link(current, type, dnssec, hops);
            // An upstream resolver has followed the chain already.
            Optional<Name> next = reply.authoritative() ? reply.next(type) : Optional.empty();
            if (next.isEmpty()) {
                return reply.rcode() == Rcode.SERVFAIL
                        ? reply
                        : reply.after(chain).withoutAuthority();
            }
            chain.addAll(reply.answer());
            current = next.get();
        }
        return Reply.error(Rcode.SERVFAIL);
    }

    private Reply link(Name name, int type, DnssecBits dnssec, int hops) {
        Optional<Block> block = Names.narrowest(blocked.entrySet().stream(), Map.Entry::getKey, name)
                .map(Map.Entry::getValue);
        if (block.isPresent()) {
            return blocked(name, type, block.get());
        }
        String address = pinned.get(name);
        if (address != null && type == Type.A) {
            return Reply.of(List.of(new ARecord(name, DClass.IN, 3600, InetAddresses.forString(address))));
        }
        if (!caching) {
            flush();
        }
        return dnssec.unchecked()
                ? fetch(name, type, dnssec, hops)
                : cache.get(name, type, () -> fetch(name, type, dnssec, hops), !dropsCachedSoa);
    }

    private Reply fetch(Name name, int type, DnssecBits dnssec, int hops) {
        Optional<Zone> inside =
                network == null ? Optional.empty() : Names.narrowest(world.attachedTo(network), Zone::origin, name);
        Optional<Map.Entry<Name, List<Resolver>>> rule = Names.narrowest(
                        forwarding.entrySet().stream(), Map.Entry::getKey, name)
                // As in a VPC, a rule wins over a private zone of the same name.
                .filter(found -> inside.isEmpty()
                        || found.getKey().subdomain(inside.get().origin()));
        if (rule.isEmpty() && inside.isPresent()) {
            return ZoneSearch.lookUp(inside.get(), name, type, world::addressesOf);
        }
        if (upstreamFails) {
            return Reply.error(Rcode.SERVFAIL);
        }
        if (rule.isEmpty()) {
            return recursion.resolve(name, type, validating && !dnssec.unchecked());
        }
        List<Resolver> upstreams = rule.get().getValue();
        Resolver upstream = upstreams.get(
                upstreams.size() == 1
                        ? 0
                        : turns.computeIfAbsent(name, this::firstTurn).getAndIncrement() % upstreams.size());
        return upstream.receive(
                        name, type, Query.Transport.RESOLVER, () -> upstream.resolve(name, type, dnssec, hops + 1))
                .filter(reply -> relaysRefusals || reply.rcode() != Rcode.REFUSED)
                .orElse(Reply.error(Rcode.SERVFAIL));
    }

    /** Names with one parent begin at different upstreams, so that names that are asked once reach them all. */
    private AtomicInteger firstTurn(Name name) {
        Name parent = name.equals(Name.root) ? name : new Name(name, 1);
        return new AtomicInteger(firstTurns
                .computeIfAbsent(parent, unused -> new AtomicInteger())
                .getAndIncrement());
    }

    private static Reply blocked(Name name, int type, Block how) {
        if (how == Block.ZERO_ADDRESS && type == Type.A) {
            return Reply.of(List.of(new ARecord(name, DClass.IN, 2, InetAddresses.forString("0.0.0.0"))));
        }
        return Reply.error(how == Block.NXDOMAIN ? Rcode.NXDOMAIN : Rcode.NOERROR);
    }
}
