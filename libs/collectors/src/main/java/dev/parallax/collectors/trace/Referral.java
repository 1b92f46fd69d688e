package dev.parallax.collectors.trace;

import dev.parallax.collectors.wire.RecordValues;
import dev.parallax.collectors.wire.ReplyReader;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/**
 * A parent's pointer to a child zone.
 *
 * @param glue each listed server with the addresses that came with it
 */
record Referral(Name zone, long ttl, SortedMap<Name, List<String>> glue) {
    /** As many as the root has. A longer list is cut, so that a hostile zone cannot multiply queries. */
    static final int MOST_SERVERS = 13;

    /** Reads a reply of the parent's as a referral towards the name. One that points up or sideways is none. */
    static Optional<Referral> in(Response response, Name parent, Name name) {
        if (!(response instanceof Response.Received received)) {
            return Optional.empty();
        }
        Message reply = received.message();
        if (reply.getRcode() != Rcode.NOERROR
                || !reply.getSection(Section.ANSWER).isEmpty()) {
            return Optional.empty();
        }
        return reply.getSection(Section.AUTHORITY).stream()
                .filter(record -> record.getType() == Type.NS)
                .map(record -> RecordValues.name(record.getName()))
                .filter(child -> child.isBelow(parent)
                        && name.isWithin(child)
                        && ReplyReader.records(reply, Section.AUTHORITY, child, Type.SOA)
                                .isEmpty())
                .findFirst()
                .flatMap(child -> read(reply, parent, child));
    }

    private static Optional<Referral> read(Message reply, Name parent, Name child) {
        List<Record> listed = ReplyReader.records(reply, Section.AUTHORITY, child, Type.NS);
        SortedMap<Name, List<String>> glue = new TreeMap<>();
        listed.stream()
                .map(RecordValues::target)
                .sorted()
                .limit(MOST_SERVERS)
                .forEach(server -> glue.put(
                        server,
                        // A parent has no say on addresses outside its own zone.
                        server.isWithin(parent) ? addresses(reply, server) : List.of()));
        return listed.stream().findFirst().map(first -> new Referral(child, first.getTTL(), glue));
    }

    private static List<String> addresses(Message reply, Name server) {
        return Stream.of(Type.A, Type.AAAA)
                .flatMap(type -> ReplyReader.records(reply, Section.ADDITIONAL, server, type).stream())
                .map(RecordValues::of)
                .toList();
    }

    /** What two of the parent's servers list together. */
    Referral with(Referral other) {
        SortedMap<Name, List<String>> both = new TreeMap<>(glue);
        other.glue.forEach((server, addresses) -> {
            if (both.size() < MOST_SERVERS || both.containsKey(server)) {
                both.merge(
                        server,
                        addresses,
                        (a, b) ->
                                Stream.concat(a.stream(), b.stream()).distinct().toList());
            }
        });
        return new Referral(zone, Math.max(ttl, other.ttl), both);
    }
}
