package dev.parallax.simulator.dns;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.xbill.DNS.DClass;
import org.xbill.DNS.NSECRecord;
import org.xbill.DNS.NSRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** Finds one name in one zone (RFC 1034, section 4.3.2), following no CNAME. */
final class ZoneSearch {
    private ZoneSearch() {}

    static Reply lookUp(Zone zone, Name name, int type, Function<Name, List<Record>> addressesOfAlias) {
        Name encloser = zone.origin();
        for (int labels = encloser.labels() + 1; labels <= name.labels(); labels++) {
            Name step = Names.suffix(name, labels);
            List<Record> cut = zone.find(step, Type.NS);
            // The DS lies on the parent's side of a cut (RFC 4035, section 2.4).
            if (!cut.isEmpty() && !(type == Type.DS && step.equals(name))) {
                return referral(zone, cut);
            }
            if (zone.has(step)) {
                encloser = step;
            }
        }
        // Only the wildcard right below the closest existing name can match (RFC 4592).
        Name source = encloser.equals(name) ? name : Names.under(encloser, "*");
        if (!zone.has(source)) {
            return zone.deniesCompactly() ? compactDenial(zone, name) : denial(zone, Rcode.NXDOMAIN);
        }
        List<Record> found = zone.find(source, type);
        if (found.isEmpty()) {
            found = zone.find(source, Type.CNAME);
        }
        if (found.isEmpty() && type == Type.A) {
            found = zone.aliasOf(source).map(addressesOfAlias).orElse(List.of());
        }
        return found.isEmpty()
                ? denial(zone, Rcode.NOERROR)
                : Reply.of(found.stream().map(record -> record.withName(name)).toList());
    }

    private static Reply denial(Zone zone, int rcode) {
        return new Reply(rcode, true, List.of(), List.of(zone.soa()), List.of());
    }

    private static Reply compactDenial(Zone zone, Name name) {
        Record soa = zone.soa();
        Record proof = new NSECRecord(
                name, DClass.IN, soa.getTTL(), Names.under(name, "\\000"), new int[] {Type.RRSIG, Type.NSEC});
        return new Reply(Rcode.NOERROR, true, List.of(), List.of(soa, proof), List.of());
    }

    private static Reply referral(Zone zone, List<Record> cut) {
        List<Record> glue = cut.stream()
                .map(record -> ((NSRecord) record).getTarget())
                .flatMap(host -> Stream.of(Type.A, Type.AAAA).flatMap(type -> zone.find(host, type).stream()))
                .toList();
        return new Reply(Rcode.NOERROR, false, List.of(), cut, glue);
    }

    /** The reply as it is given when DO is set (RFC 4035, section 3.1). */
    static Reply signed(Zone zone, Reply reply) {
        Signing signing = zone.signing().orElse(null);
        if (signing == null) {
            return reply;
        }
        if (reply.isReferral()) {
            List<Record> ds = zone.find(reply.authority().get(0).getName(), Type.DS);
            List<Record> authority = new ArrayList<>(reply.authority());
            authority.addAll(withSignature(signing, ds));
            return new Reply(reply.rcode(), false, List.of(), authority, reply.additional());
        }
        return reply.map(set -> withSignature(signing, set));
    }

    private static List<Record> withSignature(Signing signing, List<Record> section) {
        Stream<Record> signatures = section.stream().collect(groupingBy(Record::getType)).values().stream()
                .map(signing::signatureOf);
        return Stream.concat(section.stream(), signatures).toList();
    }
}
