package dev.parallax.simulator.dns;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** Answers and denials, whose TTLs count down on a clock. NXDOMAIN holds for every type (RFC 2308, section 5). */
final class ReplyCache {
    private record Key(Name name, int type) {}

    private record Kept(Reply reply, Instant expires) {}

    private final Clock clock;
    private final Map<Key, Kept> kept = new ConcurrentHashMap<>();

    ReplyCache(Clock clock) {
        this.clock = clock;
    }

    void flush() {
        kept.clear();
    }

    Reply get(Name name, int type, Supplier<Reply> source, boolean withSoa) {
        Instant now = clock.instant();
        for (Key key : List.of(new Key(name, type), new Key(name, Type.ANY))) {
            Kept entry = kept.get(key);
            if (entry != null && entry.expires().isAfter(now)) {
                long left = Duration.between(now, entry.expires()).toSeconds();
                return entry.reply()
                        .map(set -> set.stream()
                                .filter(record -> withSoa || type == Type.SOA || record.getType() != Type.SOA)
                                .map(record -> withTtl(record, left))
                                .toList());
            }
        }
        Reply reply = source.get();
        Stream.concat(reply.answer().stream(), reply.authority().stream())
                .mapToLong(Record::getTTL)
                .min()
                .ifPresent(ttl -> kept.put(
                        new Key(
                                name,
                                reply.rcode() == Rcode.NXDOMAIN
                                                && reply.answer().isEmpty()
                                        ? Type.ANY
                                        : type),
                        new Kept(reply, now.plusSeconds(ttl))));
        return reply;
    }

    private static Record withTtl(Record record, long ttl) {
        return Record.newRecord(record.getName(), record.getType(), DClass.IN, ttl, record.rdataToWireCanonical());
    }
}
