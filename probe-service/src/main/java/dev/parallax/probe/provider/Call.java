package dev.parallax.probe.provider;

/** One or more requests to an API. */
@FunctionalInterface
public interface Call<T> {
    T make() throws Unreadable;
}
