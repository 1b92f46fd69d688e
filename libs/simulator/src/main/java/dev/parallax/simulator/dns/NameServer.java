package dev.parallax.simulator.dns;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** An authoritative server. It refuses names outside its zones. */
public final class NameServer extends DnsServer {
    private final Name host;
    private final String address;
    private final Function<Name, List<Record>> addressesOfAlias;
    private final Map<Name, Zone> zones = new ConcurrentHashMap<>();
    private volatile boolean authoritative = true;

    NameServer(Name host, String address, int port, Function<Name, List<Record>> addressesOfAlias) {
        super(port);
        this.host = host;
        this.address = address;
        this.addressesOfAlias = addressesOfAlias;
    }

    public String host() {
        return Names.text(host);
    }

    /** Its address in the world's records, which {@link World#dnsSection} redirects to {@link #socket}. */
    public String address() {
        return address;
    }

    /** Takes the place of any zone of that name. */
    public void serve(Zone zone) {
        zones.put(zone.origin(), zone);
    }

    public void drop(Zone zone) {
        zones.remove(zone.origin());
    }

    public void answerWithoutAuthority() {
        authoritative = false;
    }

    @Override
    public void recover() {
        super.recover();
        authoritative = true;
    }

    Optional<Zone> zoneOf(Name name, int type) {
        Optional<Zone> parent = type == Type.DS
                ? Names.narrowest(
                        zones.values().stream().filter(zone -> !zone.origin().equals(name)), Zone::origin, name)
                : Optional.empty();
        return parent.or(() -> Names.narrowest(zones.values().stream(), Zone::origin, name));
    }

    /** For one name, without the rest of its chain. */
    Reply link(Name name, int type, DnssecBits dnssec) {
        Reply reply = zoneOf(name, type)
                .map(zone -> {
                    Reply found = ZoneSearch.lookUp(zone, name, type, addressesOfAlias);
                    return dnssec.signatures() ? ZoneSearch.signed(zone, found) : found;
                })
                .orElse(Reply.error(Rcode.REFUSED));
        return authoritative ? reply : reply.withoutAuthority();
    }

    /** Follows CNAMEs as far as they stay in the zone. */
    @Override
    Reply answer(Name name, int type, DnssecBits dnssec) {
        Reply reply = link(name, type, dnssec);
        List<Record> chain = new ArrayList<>();
        Set<Name> seen = new HashSet<>(Set.of(name));
        while (true) {
            Optional<Reply> next = reply.next(type)
                    .filter(target -> seen.add(target) && zoneOf(target, type).equals(zoneOf(name, type)))
                    .map(target -> link(target, type, dnssec))
                    .filter(found -> !found.isReferral());
            if (next.isEmpty()) {
                return reply.after(chain);
            }
            chain.addAll(reply.answer());
            reply = next.get();
        }
    }
}
