package dev.parallax.engine.incident;

import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses the names whose fresh look confirms a transition. Asking starts their investigation if it is not under way. */
record Confirmations(Investigations investigations) {
    /** Of names that work, a few are enough to confirm a finding on their zone. */
    static final int SAMPLE = 5;

    /** Of names that fail, so many stand for the rest. */
    private static final int FAILING_SAMPLE = 20;

    boolean ofFault(DiagnosedFault fault, Investigations.Depth depth) {
        return investigations.confirms(sample(fault), depth);
    }

    boolean ofNewFault(DiagnosedFault fault) {
        return investigations.confirmsNew(
                sample(fault),
                fault.isOfOneName()
                        ? Investigations.Folds.PERHAPS
                        : fault.extent() == DiagnosedFault.Extent.FOLDED
                                ? Investigations.Folds.ALREADY
                                : Investigations.Folds.NEVER);
    }

    /** As {@link #ofSample}, with many lookups of the first name. */
    boolean ofSteadyRecovery(List<NameEvidence> names) {
        return investigations.confirmsBySamples(names.subList(0, Math.min(SAMPLE, names.size())));
    }

    boolean ofSample(List<NameEvidence> names, Investigations.Depth depth) {
        return investigations.confirms(names.subList(0, Math.min(SAMPLE, names.size())), depth);
    }

    /** When the investigation of the fault began, if it is under way. */
    Optional<Instant> beganAt(DiagnosedFault fault) {
        return investigations.beganAt(sample(fault));
    }

    /** Those under investigation stay in it, however many names join the fault meanwhile. */
    private List<NameEvidence> sample(DiagnosedFault fault) {
        return fault.names().stream()
                .sorted(Comparator.comparing(name -> !investigations.isUnderWay(name.question())))
                .limit(fault.symptoms().isEmpty() ? SAMPLE : FAILING_SAMPLE)
                .toList();
    }
}
