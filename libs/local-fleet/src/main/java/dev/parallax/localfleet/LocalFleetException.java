package dev.parallax.localfleet;

/** Something on this machine keeps a server from starting. The message is ready to print. */
public final class LocalFleetException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LocalFleetException(String message) {
        super(message);
    }

    public LocalFleetException(String message, Throwable cause) {
        super(message, cause);
    }
}
