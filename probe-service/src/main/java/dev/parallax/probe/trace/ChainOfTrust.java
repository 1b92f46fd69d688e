package dev.parallax.probe.trace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.probe.wire.Futures;
import dev.parallax.probe.wire.Queries;
import dev.parallax.probe.wire.Response;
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
    private final Authorities authorities;
    private final Map<Name, CompletableFuture<List<DNSKEYRecord>>> keys = new ConcurrentHashMap<>();

    ChainOfTrust(Authorities authorities) {
        this.authorities = authorities;
    }

    /** Empty for a zone that validators treat as unsigned. Most are, which takes one query to find. */
    CompletableFuture<Optional<Dnssec>> inspect(Zone zone, Allowance allowance) {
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
                        List.of(), List.of(), Obstacle.behind(failure).getMessage())));
    }

    private CompletableFuture<List<DSRecord>> dsOf(Zone zone, Allowance allowance) {
        Zone parent = zone.parent();
        if (parent == null) {
            return completedFuture(authorities.trustAnchors());
        }
        return ask(parent, zone.name(), Type.DS, allowance)
                .thenCompose(set -> Signing.usable(set).isEmpty()
                        ? completedFuture(List.of())
                        : keysOf(parent, allowance).thenApply(parentKeys -> {
                            if (!parentKeys.isEmpty()
                                    && Signing.verified(set, parentKeys).isEmpty()) {
                                throw new Obstacle("the DS record of " + zone.name() + " is not validly signed by "
                                        + parent.name());
                            }
                            return parentKeys.isEmpty() ? List.of() : Signing.usable(set);
                        }));
    }

    /** None if the chain of trust does not reach the zone. */
    private CompletableFuture<List<DNSKEYRecord>> keysOf(Zone zone, Allowance allowance) {
        return Futures.once(
                keys,
                zone.name(),
                () -> dsOf(zone, allowance)
                        .thenCompose(ds -> ds.isEmpty()
                                ? completedFuture(List.of())
                                : ask(zone, zone.name(), Type.DNSKEY, allowance).thenApply(set -> {
                                    if (Signing.anchored(set, ds).isEmpty()) {
                                        throw new Obstacle(
                                                zone.name().isRoot()
                                                        ? "the root's keys match no trust anchor"
                                                        : "the keys of " + zone.name()
                                                                + " match none of its DS records");
                                    }
                                    return Signing.records(set, DNSKEYRecord.class);
                                })));
    }

    private CompletableFuture<RRset> ask(Zone zone, Name name, int type, Allowance allowance) {
        return authorities
                .askAny(zone.hosts(), () -> Queries.signed(name, type), ChainOfTrust::hasAuthority, allowance)
                .thenApply(response -> {
                    if (!hasAuthority(response)) {
                        throw new Obstacle("the servers of " + zone.name() + " do not give the " + Type.string(type)
                                + " records of " + name);
                    }
                    return Signing.answer(response, name, type);
                });
    }

    /** Empty if the server does not reply, which says nothing of its keys. */
    private CompletableFuture<Optional<Dnssec.Signer>> signer(
            Name zone, Host host, List<DSRecord> ds, Allowance allowance) {
        return authorities
                .ask(host, Queries.signed(zone, Type.DNSKEY), allowance)
                .thenCombine(authorities.ask(host, Queries.signed(zone, Type.SOA), allowance), (keyReply, soaReply) -> {
                    if (!hasAuthority(keyReply) || !hasAuthority(soaReply)) {
                        return Optional.empty();
                    }
                    RRset keySet = Signing.answer(keyReply, zone, Type.DNSKEY);
                    List<DNSKEYRecord> served = Signing.records(keySet, DNSKEYRecord.class);
                    List<RRSIGRecord> valid = Stream.of(
                                    Signing.anchored(keySet, ds),
                                    Signing.verified(Signing.answer(soaReply, zone, Type.SOA), served))
                            .flatMap(Optional::stream)
                            .toList();
                    List<String> entryKeys = served.stream()
                            .filter(key -> (key.getFlags() & DNSKEYRecord.Flags.SEP_KEY) != 0 || served.size() == 1)
                            .map(key -> Signing.ds(key, DNSSEC.Digest.SHA256).rdataToString())
                            .sorted()
                            .toList();
                    return Optional.of(new Dnssec.Signer(
                            host.name(),
                            entryKeys,
                            valid.size() == 2,
                            valid.stream().map(Signing::period).toList()));
                });
    }

    private static boolean hasAuthority(Response response) {
        return response instanceof Response.Received received
                && received.message().getHeader().getFlag(Flags.AA);
    }
}
