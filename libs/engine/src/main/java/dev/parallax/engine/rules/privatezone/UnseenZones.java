package dev.parallax.engine.rules.privatezone;

import dev.parallax.engine.evidence.Visibility;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Verdict;

/** What a rule may conclude from finding no private zone. */
final class UnseenZones {
    private UnseenZones() {}

    static boolean areListed(NameEvidence name) {
        return !name.evidence().zoneProviders().isEmpty() && !Visibility.isProviderBlind(name);
    }

    /** For a cause that needs a zone on the vantage's network, when none is known to be there. */
    static Verdict verdict(Symptom symptom) {
        if (!symptom.vantage().isInside() || symptom.vantage().isClusterName(symptom.link())) {
            return Verdict.notThis();
        }
        if (!areListed(symptom.name())) {
            return Verdict.cannotTell("provider's listing");
        }
        return symptom.vantage().vantage().network() == null
                ? Verdict.cannotTell("network id for the vantage")
                : Verdict.notThis();
    }
}
