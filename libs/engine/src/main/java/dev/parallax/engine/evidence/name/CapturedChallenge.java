package dev.parallax.engine.evidence.name;

import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.util.List;
import java.util.Optional;

/**
 * An ACME challenge that has no record of its own, so that a wildcard CNAME answers for it. Whatever lies at the end of
 * that chain, the fault is the missing record.
 *
 * @param target where the wildcard leads
 */
public record CapturedChallenge(Name wildcard, Name target) {
    public static boolean isChallenge(Question question) {
        return question.type() == RecordType.TXT && question.name().text().startsWith("_acme-challenge.");
    }

    public static Optional<CapturedChallenge> of(Symptom symptom) {
        if (!followsCname(symptom)) {
            return Optional.empty();
        }
        NameEvidence name = symptom.name();
        Name target = symptom.outcome().chain().get(0).target();
        boolean inside =
                name.privateView().zoneAt(symptom.vantage(), name.name()).isPresent();
        // A server that has the record by now, or a CNAME of its own, makes it a matter of caches or of servers out of
        // sync.
        if (!inside
                && name.publicView()
                        .authority(name.name())
                        .filter(step -> !allPointAt(step, target))
                        .isPresent()) {
            return Optional.empty();
        }
        return name.holdingAt(symptom.vantage(), name.name())
                .map(holding ->
                        holding.wildcard().filter(unused -> holding.targets().contains(target)))
                .orElseGet(() -> inside ? Optional.empty() : traced(name, target))
                .map(wildcard -> new CapturedChallenge(wildcard, target));
    }

    /** Without a listing, the wildcards that could answer for it are asked for by name, narrowest first. */
    public static List<Question> wildcardsToTrace(NameEvidence name) {
        if (name.symptoms().stream().noneMatch(CapturedChallenge::followsCname)
                || name.publicView().listed(name.name()).isPresent()) {
            return List.of();
        }
        return name.publicView().authority(name.name()).stream()
                .flatMap(step -> Lists.reverse(name.name().parent().lineage()).stream()
                        .filter(above -> above.isWithin(step.zone())))
                .map(above -> name.question().about(Name.of("*").under(above)))
                .toList();
    }

    /** A wildcard also answers for every narrower one that does not exist, so it is the broadest that answers alike. */
    private static Optional<Name> traced(NameEvidence name, Name target) {
        return wildcardsToTrace(name).stream()
                .takeWhile(wildcard -> name.publicView()
                        .firstStep(wildcard)
                        .filter(step -> allPointAt(step, target))
                        .isPresent())
                .map(Question::name)
                .reduce((narrower, broader) -> broader);
    }

    private static boolean followsCname(Symptom symptom) {
        return symptom.isDenial()
                && isChallenge(symptom.name().question())
                && !symptom.outcome().chain().isEmpty();
    }

    private static boolean allPointAt(AuthoritativeStep step, Name target) {
        return step.pointsAt(target)
                && step.verdicts().stream()
                        .noneMatch(reply -> reply.outcome().chain().isEmpty());
    }
}
