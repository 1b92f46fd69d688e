package dev.parallax.diagnosis.rules.record;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.diagnosis.evidence.Symptom;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.Words;

/** A CNAME that has outlived its target. */
public final class DanglingAlias implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "A CNAME points at a name that does not exist.";
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (symptom.outcome().chain().isEmpty()
                || !symptom.outcome().status().equals("NXDOMAIN")
                || symptom.hasOutdatedChain()) {
            return Verdict.notThis();
        }
        Alias alias = Lists.reverse(symptom.outcome().chain()).get(0);
        return Origin.of(symptom)
                .<Verdict>map(
                        origin -> origin.found(
                                        alias.target(),
                                        "A CNAME points at %s, which does not exist.".formatted(alias.target()))
                                .evidence(Words.sentence("the chain is "
                                        + symptom.sighting().chainNames().stream()
                                                .map(Name::text)
                                                .collect(joining(" -> "))))
                                .fix("Point the CNAME of %s at a name that exists, or create %s again."
                                        .formatted(alias.name(), alias.target()))
                                .fix(
                                        "If the name is no longer needed, delete the CNAME: whoever can claim its target would get its traffic."))
                .orElseGet(() -> Origin.doubt(symptom));
    }
}
