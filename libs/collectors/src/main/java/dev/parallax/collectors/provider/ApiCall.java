package dev.parallax.collectors.provider;

/** One or more requests to an API. */
@FunctionalInterface
public interface ApiCall<T> {
    T make() throws UnreadableApiException;
}
