package dev.parallax.engine.incident;

import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.inquiry.Investigations;
import dev.parallax.engine.rules.DiagnosedFault;
import java.util.List;

/** Chooses the names whose fresh look confirms a transition. Asking starts their investigation if it is not under way. */
record Confirmations(Investigations investigations) {
    /** Of names that work, a few are enough to confirm a finding on their zone. */
    static final int SAMPLE = 5;

    /** Looks at all of its names if they fail, and at a sample if they are only at risk. */
    boolean ofFault(DiagnosedFault fault, Investigations.Depth depth) {
        return fault.symptoms().isEmpty()
                ? ofSample(fault.names(), depth)
                : investigations.confirms(fault.names(), depth);
    }

    boolean ofSample(List<NameEvidence> names, Investigations.Depth depth) {
        return investigations.confirms(names.subList(0, Math.min(SAMPLE, names.size())), depth);
    }
}
