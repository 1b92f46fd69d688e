package dev.parallax.collectors.provider;

import org.jspecify.annotations.Nullable;

/** An API gave no usable answer. The message tells the user what stands in the way, such as a missing permission. */
public final class UnreadableApiException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean passing;

    public UnreadableApiException(String reason) {
        this(reason, null, false);
    }

    public UnreadableApiException(String reason, @Nullable Throwable cause) {
        this(reason, cause, false);
    }

    private UnreadableApiException(String reason, @Nullable Throwable cause, boolean passing) {
        super(reason, cause);
        this.passing = passing;
    }

    /** Throttling, a server's error or a timeout, for which another attempt is worthwhile. */
    public static UnreadableApiException passing(String reason, @Nullable Throwable cause) {
        return new UnreadableApiException(reason, cause, true);
    }

    boolean isPassing() {
        return passing;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
