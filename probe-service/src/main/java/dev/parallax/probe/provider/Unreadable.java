package dev.parallax.probe.provider;

import org.jspecify.annotations.Nullable;

/** An API gave no usable answer. The message tells the user what stands in the way, such as a missing permission. */
public final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean passing;

    public Unreadable(String reason) {
        this(reason, null, false);
    }

    public Unreadable(String reason, @Nullable Throwable cause) {
        this(reason, cause, false);
    }

    private Unreadable(String reason, @Nullable Throwable cause, boolean passing) {
        super(reason, cause);
        this.passing = passing;
    }

    /** Throttling, a server's error or silence, for which another attempt is worthwhile. */
    public static Unreadable passing(String reason, @Nullable Throwable cause) {
        return new Unreadable(reason, cause, true);
    }

    boolean isPassing() {
        return passing;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
