package dev.parallax.collectors.wire;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedFlags;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.TextParseException;
import org.xbill.DNS.Type;

/** Makes query messages. */
public final class Queries {
    /** Fits the smallest IPv6 MTU, so replies are never fragmented. */
    private static final int EDNS_SIZE = 1232;

    private Queries() {}

    /** For a resolver. */
    public static Message recursive(Question question) {
        Message query = direct(question);
        query.getHeader().setFlag(Flags.RD);
        return query;
    }

    /** For a name server, or a resolver's cache alone. */
    public static Message direct(Question question) {
        return of(question.name(), Type.value(question.type().name()), DClass.IN, 0);
    }

    /** For a name server, asking for signatures too. */
    public static Message signed(Name name, int type) {
        return of(name, type, DClass.IN, ExtendedFlags.DO);
    }

    public static Message signed(Question question) {
        return signed(question.name(), Type.value(question.type().name()));
    }

    /** What most servers answer, or refuse, without asking any other. */
    public static Message version() {
        return of(Name.of("version.bind"), Type.TXT, DClass.CH, 0);
    }

    private static Message of(Name name, int type, int dnsClass, int ednsFlags) {
        Message query = new Message(0);
        query.addRecord(Record.newRecord(wire(name), type, dnsClass), Section.QUESTION);
        query.addRecord(new OPTRecord(EDNS_SIZE, 0, 0, ednsFlags), Section.ADDITIONAL);
        return query;
    }

    public static org.xbill.DNS.Name wire(Name name) {
        try {
            return org.xbill.DNS.Name.fromString(name.absolute());
        } catch (TextParseException e) {
            throw new IllegalArgumentException(name + " is not a domain name", e);
        }
    }
}
