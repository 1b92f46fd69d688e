package dev.parallax.diagnosis.check;

/** A check was refused for the rate or the number of others. The message is for the user. */
public final class TooManyChecks extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long retryAfterSeconds;

    TooManyChecks(String message, long retryAfterSeconds) {
        super(message, null, false, false);
        this.retryAfterSeconds = retryAfterSeconds;
    }

    public long retryAfterSeconds() {
        return retryAfterSeconds;
    }
}
