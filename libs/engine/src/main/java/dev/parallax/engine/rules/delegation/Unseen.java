package dev.parallax.engine.rules.delegation;

import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Verdict;

/** What a rule of this package says when it finds nothing: "not this" only if it had the evidence to find something. */
final class Unseen {

    private Unseen() {}

    /** For rules on how the delegated servers behave. */
    static Verdict servers(ZoneEvidence zone) {
        return (zone.isDelegated() && zone.delegation().isEmpty())
                        || zone.servers().stream().anyMatch(Nameserver::isUnheard)
                ? Verdict.cannotTell(Evidence.TRACE)
                : Verdict.notThis();
    }

    /** For rules that compare the parent's list with the intended one. */
    static Verdict intent(ZoneEvidence zone) {
        if (!zone.isDelegated()) {
            return Verdict.notThis();
        } else if (zone.delegation().filter(Delegation::observable).isEmpty()) {
            return Verdict.cannotTell(Evidence.TRACE);
        }
        // A previous host's copy agrees with the parent, so a zone's own records rule nothing out.
        return zone.intent()
                        .filter(intent -> intent.source() != IntendedServers.Source.OWN_RECORDS)
                        .isPresent()
                ? Verdict.notThis()
                : Verdict.cannotTell(Prerequisite.LISTING.words());
    }
}
