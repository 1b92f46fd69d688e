package dev.parallax.engine.rules.dnssec;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Dnssec;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The signatures that a signed zone's servers give, on its keys, its SOA and the watched records. */
final class Signatures {
    private static final int QUOTED = 4;

    private Signatures() {}

    static Optional<Dnssec> of(ZoneEvidence zone) {
        return zone.delegation().map(Delegation::dnssec).filter(dnssec -> dnssec.obstacle() == null);
    }

    /** For a rule that found nothing: that rules it out only if the zone is unsigned, or its signatures were read. */
    static Verdict nothingFound(ZoneEvidence zone) {
        if (zone.isDelegated() && (zone.delegation().isEmpty() || zone.isDown())) {
            return Verdict.cannotTell(Evidence.TRACE);
        }
        return zone.delegation()
                        .map(Delegation::dnssec)
                        .filter(dnssec -> dnssec.servers().isEmpty())
                        .isPresent()
                ? Verdict.cannotTell(Evidence.DNSSEC)
                : Verdict.notThis();
    }

    /** Shows that very signature at a server that gives it, where a resolver may have asked another. */
    static String show(Map<Dnssec.Signature, Set<Name>> signatures) {
        Map.Entry<Dnssec.Signature, Set<Name>> first =
                signatures.entrySet().iterator().next();
        String covers = first.getKey().covers();
        int gap = covers.lastIndexOf(' ');
        return Commands.of(
                "dig",
                "@" + first.getValue().iterator().next(),
                "+norecurse",
                "+dnssec",
                "-q",
                covers.substring(0, gap),
                "-t",
                covers.substring(gap + 1));
    }

    /** Those that pass the test, each with the servers that give it, the earliest to expire first. */
    static Map<Dnssec.Signature, Set<Name>> matching(ZoneEvidence zone, Predicate<Dnssec.Signature> test) {
        Map<Dnssec.Signature, Set<Name>> found = new TreeMap<>(Comparator.comparing(Dnssec.Signature::expiration)
                .thenComparing(Dnssec.Signature::covers)
                .thenComparing(Dnssec.Signature::inception));
        List<Dnssec.Signer> trusted = of(zone).stream()
                .flatMap(dnssec -> dnssec.servers().stream())
                .filter(Dnssec.Signer::trusted)
                .toList();
        BiConsumer<Dnssec.Signature, List<Name>> add = (signature, servers) -> {
            if (test.test(signature)) {
                found.computeIfAbsent(signature, unused -> new TreeSet<>()).addAll(servers);
            }
        };
        trusted.forEach(server ->
                server.signatures().forEach(signature -> add.accept(signature, List.of(server.name()))));
        zone.members().stream()
                .filter(member ->
                        !trusted.isEmpty() && member.step().zone().equals(zone.name()) && isCurrent(member, zone))
                .flatMap(member -> member.step().replies().stream())
                .forEach(reply -> Optional.ofNullable(reply.signature())
                        .ifPresent(signature -> add.accept(signature, reply.servers())));
        return found;
    }

    /** The time at which they were seen: a signature that was good then may well have been replaced since. */
    static Instant seenAt(ZoneEvidence zone) {
        return zone.latest().step().trace().receivedAt();
    }

    private static boolean isCurrent(ZoneEvidence.Member member, ZoneEvidence zone) {
        return !member.name().symptoms().isEmpty()
                || member.step()
                        .trace()
                        .receivedAt()
                        .plus(Duration.ofMinutes(10))
                        .isAfter(seenAt(zone));
    }

    static List<String> describe(Map<Dnssec.Signature, Set<Name>> signatures) {
        return signatures.entrySet().stream()
                .limit(QUOTED)
                .map(given -> "On %s, the signature of %s is valid from %s until %s."
                        .formatted(
                                Words.all(given.getValue()),
                                given.getKey().covers(),
                                Words.time(given.getKey().inception()),
                                Words.time(given.getKey().expiration())))
                .toList();
    }

    /** What validating resolvers give for names in or below a zone that does not validate. */
    static List<Symptom> failures(ZoneEvidence zone) {
        return zone.symptoms((member, symptom) -> symptom.outcome().status().equals("SERVFAIL"));
    }
}
