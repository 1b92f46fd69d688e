package dev.parallax.engine.evidence.cloud;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.OtherParties;
import dev.parallax.engine.evidence.name.Symptom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a CNAME or a provider's alias ends. The wire shows no CNAME for an alias, so only the listing leads to its end.
 *
 * @param proof what its own zone says, as sentences
 */
public record AliasTarget(Name name, State state, List<String> proof) {
    public enum State {
        RESOLVES,
        /** It exists, without the type. */
        EMPTY,
        MISSING,
        /** It is another party's, and has no address of either family. */
        ADDRESSLESS,
        /** It is another party's and has no IPv4 address, and it is not known whether it has an IPv6 one. */
        PROBABLY_ADDRESSLESS,
        UNKNOWN
    }

    /** The end of a denied lookup's chain. */
    public static AliasTarget reachedBy(Symptom symptom) {
        NameEvidence name = symptom.name();
        Name link = symptom.link();
        if (symptom.outcome().status().equals("NXDOMAIN")) {
            return new AliasTarget(link, State.MISSING, List.of());
        } else if (symptom.privateZone().isPresent()) {
            return new AliasTarget(link, State.EMPTY, List.of());
        } else if (symptom.authority().isPresent()) {
            return outside(name, link);
        }
        return new AliasTarget(
                link, OtherParties.control(name, link) ? withoutOtherFamily(name) : State.EMPTY, List.of());
    }

    /** A name with IPv4 alone is common, and one with IPv6 alone is rare. */
    private static State withoutOtherFamily(NameEvidence name) {
        return name.type() == RecordType.A ? State.PROBABLY_ADDRESSLESS : State.EMPTY;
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

    static AliasTarget inside(HostedRecords holding) {
        State state = holding.holds() ? State.RESOLVES : listsNothing(holding) ? State.MISSING : State.EMPTY;
        return new AliasTarget(holding.question().name(), state, List.of(holding.describe()));
    }

    private static boolean listsNothing(HostedRecords holding) {
        return holding.entry().records().isEmpty();
    }

    static AliasTarget outside(NameEvidence name, Name target) {
        AuthoritativeStep step = name.publicView().authority(target).orElse(null);
        if (step == null) {
            return new AliasTarget(target, State.UNKNOWN, List.of());
        } else if (!step.denies()) {
            return new AliasTarget(target, step.has() ? State.RESOLVES : State.UNKNOWN, step.describe());
        }
        Optional<HostedRecords> listed = name.publicView().listed(target);
        if (step.deniesTheName()
                || listed.filter(holding ->
                                listsNothing(holding) && holding.entry().wildcardBlockedBy() == null)
                        .isPresent()) {
            return new AliasTarget(target, State.MISSING, step.describe());
        }
        Optional<Question> otherFamily = OtherParties.otherFamily(name, step);
        if (otherFamily.isEmpty()) {
            return new AliasTarget(target, State.EMPTY, step.describe());
        }
        return name.publicView()
                .firstStep(otherFamily.get())
                .filter(other -> other.has() || other.denies())
                .map(other -> new AliasTarget(
                        target,
                        other.has() ? State.EMPTY : State.ADDRESSLESS,
                        Stream.concat(step.describe().stream(), other.describe().stream())
                                .toList()))
                .orElseGet(() -> new AliasTarget(target, withoutOtherFamily(name), step.describe()));
    }

    /** Whether there is nothing left to point at. */
    public boolean isGone() {
        return state == State.MISSING || state == State.ADDRESSLESS || state == State.PROBABLY_ADDRESSLESS;
    }

    public boolean givesNothing() {
        return isGone() || state == State.EMPTY;
    }
}
