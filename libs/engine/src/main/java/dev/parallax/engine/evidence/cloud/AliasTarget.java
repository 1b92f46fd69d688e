package dev.parallax.engine.evidence.cloud;

import dev.parallax.core.dns.Name;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a provider's alias ends. The wire shows no CNAME for an alias, so only the listing leads here.
 *
 * @param proof what its own zone says, as sentences
 */
public record AliasTarget(Name name, State state, List<String> proof) {
    public enum State {
        RESOLVES,
        /** It exists, without the type. */
        EMPTY,
        MISSING,
        UNKNOWN
    }

    /** One for each of the holding's aliases, followed through further aliases in the same zone. */
    public static List<AliasTarget> behind(NameEvidence name, HostedRecords holding) {
        return follow(name, holding, new HashSet<>()).toList();
    }

    private static Stream<AliasTarget> follow(NameEvidence name, HostedRecords holding, Set<Name> visited) {
        List<AliasTarget> ends = new ArrayList<>();
        for (Name target : holding.aliasTargets()) {
            if (!visited.add(target)) {
                continue;
            }
            Optional<HostedRecords> inZone = name.holdings(target).stream()
                    .filter(other ->
                            other.zone().equals(holding.zone()) && other.entry().delegatedAt() == null)
                    .findFirst();
            if (inZone.isEmpty()) {
                ends.add(outside(name, target));
            } else if (inZone.get().aliasTargets().isEmpty()) {
                ends.add(inside(inZone.get()));
            } else {
                follow(name, inZone.get(), visited).forEach(ends::add);
            }
        }
        return ends.stream();
    }

    private static AliasTarget inside(HostedRecords holding) {
        State state =
                holding.holds() ? State.RESOLVES : holding.entry().records().isEmpty() ? State.MISSING : State.EMPTY;
        return new AliasTarget(holding.question().name(), state, List.of(holding.describe()));
    }

    private static AliasTarget outside(NameEvidence name, Name target) {
        Optional<AuthoritativeStep> authority = name.publicView().authority(target);
        State state = State.UNKNOWN;
        if (authority.filter(AuthoritativeStep::has).isPresent()) {
            state = State.RESOLVES;
        } else if (authority.filter(AuthoritativeStep::denies).isPresent()) {
            state = authority.get().verdicts().stream()
                            .allMatch(reply -> reply.outcome().status().equals("NXDOMAIN"))
                    ? State.MISSING
                    : State.EMPTY;
        }
        return new AliasTarget(
                target, state, authority.map(AuthoritativeStep::describe).orElse(List.of()));
    }

    public boolean givesNothing() {
        return state == State.MISSING || state == State.EMPTY;
    }
}
