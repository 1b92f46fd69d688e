package dev.parallax.core.config;

/** A file that cannot be used. The message is ready to print: one line for each error, and no secret. */
public final class ConfigurationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ConfigurationException(String message) {
        super(message);
    }
}
