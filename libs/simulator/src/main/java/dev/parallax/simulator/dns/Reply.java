package dev.parallax.simulator.dns;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** What a server has to say, before it is put on the wire. */
record Reply(int rcode, boolean authoritative, List<Record> answer, List<Record> authority, List<Record> additional) {
    static Reply error(int rcode) {
        return new Reply(rcode, false, List.of(), List.of(), List.of());
    }

    static Reply of(List<Record> answer) {
        return new Reply(Rcode.NOERROR, true, answer, List.of(), List.of());
    }

    boolean isReferral() {
        return !authoritative && !authority.isEmpty() && authority.get(0).getType() == Type.NS;
    }

    /** Where the search for that type goes on, if this is a CNAME. */
    Optional<Name> next(int type) {
        return type != Type.CNAME && !answer.isEmpty() && answer.get(0) instanceof CNAMERecord alias
                ? Optional.of(alias.getTarget())
                : Optional.empty();
    }

    /** This as the end of a chain, whose last name sets the response code (RFC 6604). */
    Reply after(List<Record> chain) {
        return new Reply(
                rcode,
                authoritative,
                Stream.concat(chain.stream(), answer.stream()).toList(),
                authority,
                additional);
    }

    Reply withoutAuthority() {
        return new Reply(rcode, false, answer, authority, additional);
    }

    Reply map(UnaryOperator<List<Record>> section) {
        return new Reply(rcode, authoritative, section.apply(answer), section.apply(authority), additional);
    }
}
