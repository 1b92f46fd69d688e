package dev.parallax.collectors.trace;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletionException;

/** Ends a trace as blind: what stopped it says nothing about the name. */
final class TraceBlockedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TraceBlockedException(String reason) {
        super(reason, null, false, false);
    }

    /** The obstacle that failed a future. Any other failure is a bug, and is thrown on. */
    static TraceBlockedException behind(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof TraceBlockedException obstacle) {
            return obstacle;
        }
        throw new CompletionException(failure);
    }
}
