package dev.parallax.collectors.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.collectors.wire.Futures;
import dev.parallax.collectors.wire.Queries;
import dev.parallax.collectors.wire.Response;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Dnssec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.xbill.DNS.DNSKEYRecord;
import org.xbill.DNS.DNSSEC;
import org.xbill.DNS.DSRecord;
import org.xbill.DNS.Flags;
import org.xbill.DNS.RRSIGRecord;
import org.xbill.DNS.RRset;
import org.xbill.DNS.Type;

/** Verifies a zone's DS records from the trust anchor down, and then each of its servers against them. */
final class ChainOfTrust {
    private final NameServerClient authorities;
    private final Map<Name, CompletableFuture<List<DNSKEYRecord>>> keys = new ConcurrentHashMap<>();

    ChainOfTrust(NameServerClient authorities) {
        this.authorities = authorities;
    }

    /** Empty for a zone that validators treat as unsigned. Most are, which takes one query to find. */
    CompletableFuture<Optional<Dnssec>> inspect(TracedZone zone, TraceBudget allowance) {
        if (authorities.trustAnchors().isEmpty() || zone.hosts().isEmpty()) {
            return completedFuture(Optional.empty());
        }
        return completedFuture(zone)
                .thenCompose(start -> dsOf(zone, allowance))
                .thenCompose(ds -> ds.isEmpty()
                        ? completedFuture(Optional.<Dnssec>empty())
                        : Futures.each(zone.hosts(), host -> signer(zone.name(), host, ds, allowance))
                                .thenApply(signers -> Optional.of(new Dnssec(
                                        ds.stream()
                                                .map(DSRecord::rdataToString)
                                                .sorted()
                                                .toList(),
                                        signers.stream()
                                                .flatMap(Optional::stream)
                                                .distinct()
                                                .toList(),
                                        null))))
                .exceptionally(failure -> Optional.of(new Dnssec(
                        List.of(),
                        List.of(),
                        TraceBlockedException.behind(failure).getMessage())));
    }

    private CompletableFuture<List<DSRecord>> dsOf(TracedZone zone, TraceBudget allowance) {
        TracedZone parent = zone.parent();
        if (parent == null) {
            return completedFuture(authorities.trustAnchors());
        }
        return ask(parent, zone.name(), Type.DS, allowance)
                .thenCompose(set -> DnssecCrypto.usable(set).isEmpty()
                        ? completedFuture(List.of())
                        : keysOf(parent, allowance).thenApply(parentKeys -> {
                            if (!parentKeys.isEmpty()
                                    && DnssecCrypto.verified(set, parentKeys).isEmpty()) {
                                throw new TraceBlockedException("the DS record of " + zone.name()
                                        + " is not validly signed by " + parent.name());
                            }
                            return parentKeys.isEmpty() ? List.of() : DnssecCrypto.usable(set);
                        }));
    }

    /** None if the chain of trust does not reach the zone. */
    private CompletableFuture<List<DNSKEYRecord>> keysOf(TracedZone zone, TraceBudget allowance) {
        return Futures.once(
                keys,
                zone.name(),
                () -> dsOf(zone, allowance)
                        .thenCompose(ds -> ds.isEmpty()
                                ? completedFuture(List.of())
                                : ask(zone, zone.name(), Type.DNSKEY, allowance).thenApply(set -> {
                                    if (DnssecCrypto.anchored(set, ds).isEmpty()) {
                                        throw new TraceBlockedException(
                                                zone.name().isRoot()
                                                        ? "the root's keys match no trust anchor"
                                                        : "the keys of " + zone.name()
                                                                + " match none of its DS records");
                                    }
                                    return DnssecCrypto.records(set, DNSKEYRecord.class);
                                })));
    }

    private CompletableFuture<RRset> ask(TracedZone zone, Name name, int type, TraceBudget allowance) {
        return authorities
                .askAny(zone.hosts(), () -> Queries.signed(name, type), ChainOfTrust::hasAuthority, allowance)
                .thenApply(response -> {
                    if (!hasAuthority(response)) {
                        throw new TraceBlockedException("the servers of " + zone.name() + " do not give the "
                                + Type.string(type) + " records of " + name);
                    }
                    return DnssecCrypto.answer(response, name, type);
                });
    }

    /** Empty if the server does not reply, which says nothing of its keys. */
    private CompletableFuture<Optional<Dnssec.Signer>> signer(
            Name zone, NameServerAddress host, List<DSRecord> ds, TraceBudget allowance) {
        return authorities
                .ask(host, Queries.signed(zone, Type.DNSKEY), allowance)
                .thenCombine(authorities.ask(host, Queries.signed(zone, Type.SOA), allowance), (keyReply, soaReply) -> {
                    if (!hasAuthority(keyReply) || !hasAuthority(soaReply)) {
                        return Optional.empty();
                    }
                    RRset keySet = DnssecCrypto.answer(keyReply, zone, Type.DNSKEY);
                    List<DNSKEYRecord> served = DnssecCrypto.records(keySet, DNSKEYRecord.class);
                    List<RRSIGRecord> valid = Stream.of(
                                    DnssecCrypto.anchored(keySet, ds),
                                    DnssecCrypto.verified(DnssecCrypto.answer(soaReply, zone, Type.SOA), served))
                            .flatMap(Optional::stream)
                            .toList();
                    List<String> entryKeys = served.stream()
                            .filter(key -> (key.getFlags() & DNSKEYRecord.Flags.SEP_KEY) != 0 || served.size() == 1)
                            .map(key ->
                                    DnssecCrypto.ds(key, DNSSEC.Digest.SHA256).rdataToString())
                            .sorted()
                            .toList();
                    return Optional.of(new Dnssec.Signer(
                            host.name(),
                            entryKeys,
                            valid.size() == 2,
                            valid.stream().map(DnssecCrypto::period).toList()));
                });
    }

    private static boolean hasAuthority(Response response) {
        return response instanceof Response.Received received
                && received.message().getHeader().getFlag(Flags.AA);
    }
}
