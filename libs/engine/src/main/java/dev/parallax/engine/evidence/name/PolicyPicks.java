package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.fact.Listing;
import dev.parallax.engine.evidence.facts.HostedRecords;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A routing policy picks a set for each query, so a trace can get a right answer while a resolver gets a wrong one. */
final class PolicyPicks {
    private PolicyPicks() {}

    /** Whether one of the sets on the symptom's way gives its reply now, so that no cache is needed to explain it. */
    static boolean explain(Symptom symptom) {
        PublicView view = symptom.name().publicView();
        return !symptom.isBreakdown()
                && symptom.reply().chainNames().stream()
                        .filter(link -> view.authority(link)
                                .filter(symptom::passesThrough)
                                .isPresent())
                        .flatMap(link -> view.listed(link).stream())
                        .anyMatch(holding -> holding.choices().anyMatch(set -> gives(holding, set, symptom)))
                && !symptom.hasOutdatedChain();
    }

    private static boolean gives(HostedRecords holding, Listing.RecordSet set, Symptom symptom) {
        Optional<Name> target = holding.targetOf(set);
        if (target.isPresent() && set.aliasTarget() == null) {
            return symptom.reply().chainNames().contains(target.get())
                    && (symptom.isDenial()
                            ? symptom.authority()
                                    .filter(AuthoritativeStep::denies)
                                    .isPresent()
                            : answersOf(target.get(), symptom).anyMatch(values -> isWrong(values, symptom)));
        }
        if (!holding.question().name().equals(symptom.link())) {
            return false;
        }
        if (symptom.isDenial()) {
            return target.flatMap(symptom.name().publicView()::authority)
                    .filter(AuthoritativeStep::denies)
                    .isPresent();
        }
        return target.map(alias -> answersOf(alias, symptom))
                .orElseGet(() -> Stream.of(set.values()))
                .anyMatch(values ->
                        !Collections.disjoint(values, symptom.outcome().values()) && isWrong(values, symptom));
    }

    private static Stream<List<String>> answersOf(Name target, Symptom symptom) {
        return symptom.name().publicView().authority(target).stream()
                .flatMap(step -> step.finalAnswers().stream())
                .map(Outcome::values);
    }

    private static boolean isWrong(List<String> values, Symptom symptom) {
        return !symptom.wouldAccept(new Outcome.Answer(symptom.outcome().chain(), values, 0));
    }
}
