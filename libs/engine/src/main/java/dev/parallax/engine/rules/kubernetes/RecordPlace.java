package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The zone that holds a name's own record for one vantage, or should. */
record RecordPlace(NameEvidence name, VantageEvidence vantage) {
    Optional<PrivateZone> privateZone() {
        return name.privateView().zoneAt(vantage, name.name());
    }

    @Nullable
    String scope() {
        return privateZone().map(PrivateZone::scope).orElse(null);
    }

    /** What a provider lists there. Without a trace, the narrowest public zone is taken for the one that is asked. */
    Optional<HostedRecords> holding() {
        return privateZone()
                .map(PrivateZone::holding)
                .orElseGet(() -> name.holdings(name.name()).stream()
                        .filter(holding -> !holding.zone().isPrivate() && isAsked(holding.zone()))
                        .max(HostedRecords.BY_DEPTH));
    }

    private boolean isAsked(HostedZone zone) {
        return name.publicView()
                .authority(name.name())
                .map(step -> step.zone().equals(zone.name())
                        && step.replies().stream()
                                .anyMatch(reply -> !Collections.disjoint(reply.servers(), zone.nameservers())))
                .orElse(true);
    }

    /** What is wanted, and what the zone has. */
    List<String> describe(DesiredRecords desired) {
        List<String> lines = new ArrayList<>();
        for (DesiredRecords.DesiredRecord one : desired.all()) {
            lines.add(one.describe());
            List<String> written = desired.publicationOf(one).targets();
            if (!written.equals(one.claim().targets())) {
                lines.add("By its controller's settings, the record should lead to %s.".formatted(Words.some(written)));
            }
        }
        holding()
                .ifPresentOrElse(
                        holding -> lines.add(holding.describe()),
                        () -> name.publicView()
                                .authority(name.name())
                                .filter(unused -> privateZone().isEmpty())
                                .ifPresent(step -> lines.addAll(step.describe())));
        return lines;
    }

    /** A command that asks this zone. A trace cannot see a private one. */
    String ask(ServerAddress resolver, Question question) {
        return privateZone().isPresent()
                        || name.publicView().authority(name.name()).isEmpty()
                ? Commands.dig(resolver, question) + " from " + vantage.name()
                : Commands.digTrace(question);
    }
}
