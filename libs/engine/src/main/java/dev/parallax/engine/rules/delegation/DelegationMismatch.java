package dev.parallax.engine.rules.delegation;

import dev.parallax.core.dns.Name;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.Set;

/** A parent zone lists other name servers than its child should have. */
public final class DelegationMismatch implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The parent zone's name servers for a subdomain are not the intended ones.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.DELEGATION, "The delegation names the wrong servers");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.TRACE);
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return NsMismatch.in(zone)
                .filter(mismatch -> !zone.isRegistered() && !DuplicateZone.holds(zone))
                .map(DelegationMismatch::explain)
                .orElseGet(() -> zone.isRegistered() ? Verdict.notThis() : Unseen.intent(zone));
    }

    private static Verdict explain(NsMismatch mismatch) {
        Name parent = mismatch.delegation().parent();
        return mismatch.conclude(mismatch.explain("Parent zone " + parent)
                .fix(mismatch.repair(ServerLines.setInParent(
                        mismatch.zone(), parent, mismatch.rightServers(), mismatch.isSafeToRepair()))));
    }
}
