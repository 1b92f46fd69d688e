package dev.parallax.probe.trace;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletionException;

/** Ends a trace as blind: what stopped it says nothing about the name. */
final class Obstacle extends RuntimeException {
    private static final long serialVersionUID = 1;

    Obstacle(String reason) {
        super(reason, null, false, false);
    }

    /** The obstacle that failed a future. Any other failure is a bug, and is thrown on. */
    static Obstacle behind(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof Obstacle obstacle) {
            return obstacle;
        }
        throw new CompletionException(failure);
    }
}
