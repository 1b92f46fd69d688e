package dev.parallax.diagnosis.rules.delegation;

import dev.parallax.diagnosis.evidence.Intent;
import dev.parallax.diagnosis.evidence.ZoneEvidence;
import dev.parallax.diagnosis.rules.Explanation;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.CloudCommands;
import dev.parallax.diagnosis.text.Words;

/** The registry lists other name servers than the domain should have. */
public final class RegistrarNsMismatch implements Rule.OfZone {
    @Override
    public String meaning() {
        return "The registry's name servers for the domain are not the intended ones.";
    }

    @Override
    public Verdict judge(ZoneEvidence zone) {
        return Mismatch.in(zone)
                .filter(mismatch -> zone.isRegistered() && !DuplicateZone.holds(zone))
                .map(RegistrarNsMismatch::explain)
                .orElse(Verdict.notThis());
    }

    private static Verdict explain(Mismatch mismatch) {
        Intent intent = mismatch.intent();
        Explanation found = mismatch.explain("The registrar")
                .fix("At the registrar, set the name servers of %s to %s."
                        .formatted(mismatch.zone().name(), Words.all(mismatch.rightServers())));
        if (intent.hosted() != null) {
            found.fix(CloudCommands.setRegistrarServers(intent.hosted(), mismatch.rightServers()));
        }
        return mismatch.conclude(found);
    }
}
