package dev.parallax.simulator.dns;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.NSRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** A resolver's walk from the root to one name, in memory. It keeps referrals for their TTL. */
final class Recursion {
    /** How many name servers' addresses may depend on one another. */
    private static final int DEEPEST = 4;

    private record Cut(Reply referral, List<Record> ds, Instant expires) {
        Name zone() {
            return referral.authority().get(0).getName();
        }
    }

    private final World world;
    private final Map<Name, Cut> cuts = new ConcurrentHashMap<>();

    Recursion(World world) {
        this.world = world;
    }

    void flush() {
        cuts.clear();
    }

    Reply resolve(Name name, int type, boolean validate) {
        return resolve(name, type, validate, 0);
    }

    private Reply resolve(Name name, int type, boolean validate, int depth) {
        Instant now = world.clock().instant();
        cuts.values().removeIf(cut -> !cut.expires().isAfter(now));
        Cut cut = Names.narrowest(
                        cuts.values().stream()
                                .filter(known ->
                                        type != Type.DS || !known.zone().equals(name)),
                        Cut::zone,
                        name)
                .orElse(null);
        while (depth <= DEEPEST) {
            Cut below = null;
            for (NameServer server : cut == null ? world.root().servers() : serversOf(cut.referral(), depth)) {
                Reply reply = server.receive(
                                name,
                                type,
                                Query.Transport.RESOLVER,
                                () -> server.link(name, type, DnsServer.DnssecBits.NONE))
                        .orElse(Reply.error(Rcode.SERVFAIL));
                Zone zone = server.zoneOf(name, type).orElse(null);
                if (zone == null || (validate && cut != null && isBogus(zone, cut, now))) {
                    continue;
                }
                if (reply.authoritative()) {
                    return reply;
                }
                if (reply.isReferral()) {
                    Record first = reply.authority().get(0);
                    if (cut == null || first.getName().labels() > cut.zone().labels()) {
                        below = new Cut(reply, zone.find(first.getName(), Type.DS), now.plusSeconds(first.getTTL()));
                        break;
                    }
                }
            }
            if (below == null) {
                break;
            }
            cuts.put(below.zone(), below);
            cut = below;
        }
        return Reply.error(Rcode.SERVFAIL);
    }

    private static boolean isBogus(Zone zone, Cut cut, Instant now) {
        return !cut.ds().isEmpty()
                && zone.origin().equals(cut.zone())
                && zone.signing()
                        .filter(signing -> cut.ds().contains(signing.ds()) && signing.holdsAt(now))
                        .isEmpty();
    }

    private List<NameServer> serversOf(Reply referral, int depth) {
        List<NameServer> servers = new ArrayList<>();
        for (Record record : referral.authority()) {
            Name host = ((NSRecord) record).getTarget();
            List<Record> addresses = referral.additional().stream()
                    .filter(glue -> glue.getName().equals(host))
                    .toList();
            if (addresses.isEmpty() && !host.subdomain(record.getName())) {
                addresses = resolve(host, Type.A, false, depth + 1).answer();
            }
            for (Record address : addresses) {
                if (address instanceof ARecord a) {
                    world.serverAt(a.getAddress().getHostAddress()).ifPresent(servers::add);
                }
            }
        }
        return servers;
    }
}
