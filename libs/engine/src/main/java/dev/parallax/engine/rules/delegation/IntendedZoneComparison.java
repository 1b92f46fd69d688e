package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares what watched names get with what the intended zone holds for them. */
final class IntendedZoneComparison {
    enum Match {
        SAME,
        DIFFERENT,
        ABSENT,
        UNKNOWN
    }

    private final ZoneEvidence zone;
    private final IntendedServers intent;

    IntendedZoneComparison(ZoneEvidence zone, IntendedServers intent) {
        this.zone = zone;
        this.intent = intent;
    }

    /** How the intended zone's record compares with what the servers that are really asked say. */
    Match match(ZoneEvidence.Member member) {
        List<Outcome> given =
                member.step().verdicts().stream().map(ServerReply::outcome).toList();
        Optional<HostedRecords> listed = listed(member);
        if (listed.isPresent()) {
            if (listed.get().entry().delegatedAt() != null) {
                return Match.UNKNOWN;
            }
            return !listed.get().holds()
                    ? Match.ABSENT
                    : given.stream().allMatch(listed.get()::agreesWith) ? Match.SAME : Match.DIFFERENT;
        }
        List<Outcome> direct = direct(member).stream().map(ServerReply::outcome).toList();
        List<String> held = direct.stream()
                .filter(Outcome.Answer.class::isInstance)
                .map(Outcome::gist)
                .toList();
        if (held.isEmpty()) {
            return direct.stream().anyMatch(Outcome.Denial.class::isInstance) ? Match.ABSENT : Match.UNKNOWN;
        }
        return given.stream().allMatch(outcome -> held.contains(outcome.gist())) ? Match.SAME : Match.DIFFERENT;
    }

    /** Names that work, and get another answer than the intended zone would give. */
    List<ZoneEvidence.Member> diverging() {
        return zone.members().stream()
                .filter(member -> member.step().has() && match(member) == Match.DIFFERENT)
                .toList();
    }

    /** Both sides, for one name. */
    List<String> describe(ZoneEvidence.Member member) {
        Stream<String> intended = listed(member)
                .map(holding -> Stream.of(holding.describe()))
                .orElseGet(() -> direct(member).stream()
                        .map(reply -> "Asked directly, intended server %s %s for %s."
                                .formatted(
                                        Words.all(reply.servers()),
                                        Words.reply(reply.outcome()),
                                        member.step().name())));
        return Stream.concat(intended, member.step().describe().stream()).toList();
    }

    /** The first member behind these symptoms, or else one that diverges. */
    Optional<ZoneEvidence.Member> example(List<Symptom> symptoms) {
        return symptoms.stream()
                .findFirst()
                .flatMap(symptom -> zone.members().stream()
                        .filter(member -> member.name().equals(symptom.name()))
                        .findFirst())
                .or(() -> diverging().stream().findFirst());
    }

    private Optional<HostedRecords> listed(ZoneEvidence.Member member) {
        return zone.holdings(member).stream()
                .filter(holding -> intent.hosted() != null
                        && holding.zone().id().equals(intent.hosted().id()))
                .findFirst();
    }

    private static List<ServerReply> direct(ZoneEvidence.Member member) {
        return member.name().publicView().directReplies(member.step().name());
    }
}
