package dev.parallax.diagnosis.rules.record;

import dev.parallax.core.dns.Question;
import dev.parallax.diagnosis.evidence.Symptom;
import dev.parallax.diagnosis.rules.Explanation;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.CloudCommands;
import java.util.List;

/** The zone that is asked lacks the name or the type, and no earlier rule says why. */
public final class RecordMissing implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "The zone that is asked lacks the name or the type, and nothing explains why.";
    }

    @Override
    public boolean isExcusedByGrace() {
        return true;
    }

    @Override
    public Verdict judge(Symptom symptom) {
        if (!symptom.isDenial() || symptom.isInClusterData() || symptom.hasOutdatedChain()) {
            return Verdict.notThis();
        }
        return Origin.of(symptom).map(origin -> explain(symptom, origin)).orElseGet(() -> Origin.doubt(symptom));
    }

    private static Verdict explain(Symptom symptom, Origin origin) {
        Question missing = symptom.name().question().about(symptom.link());
        boolean otherTypes = symptom.outcome().status().equals("NODATA");
        Explanation found = origin.found(
                symptom.subject(),
                "%s has no %s record in %s%s."
                        .formatted(
                                symptom.link(),
                                missing.type(),
                                origin.title(),
                                otherTypes ? ", although the name exists" : ""));
        origin.listed()
                .map(holding -> holding.entry().wildcardBlockedBy())
                .ifPresent(record ->
                        found.evidence("A wildcard would match %s, but the record at %s keeps it from doing so."
                                .formatted(symptom.link(), record)));
        symptom.name().wishes().all().forEach(wish -> found.evidence(wish.describe()));
        if (symptom.vantage().isInside()
                && symptom.privateZone().isEmpty()
                && !symptom.name().isExpectedOutside()) {
            found.evidence(
                    "No private zone answers for it at %s; one that Parallax cannot list may have it, unattached."
                            .formatted(symptom.vantage().name()));
        }
        return found.fix("Add the %s record of %s to %s%s"
                        .formatted(
                                missing.type(),
                                symptom.link(),
                                origin.title(),
                                origin.listed()
                                        .map(holding -> ", with its value for VALUE: "
                                                + CloudCommands.setRecord(holding.zone(), missing, List.of("VALUE")))
                                        .orElse(".")))
                .fix("If the name is mistyped or no longer needed, correct or remove the target.");
    }
}
