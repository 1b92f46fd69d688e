package dev.parallax.probe.provider;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.ProviderFact;

/** One API of a provider. It is used by one thread at a time. */
public interface Source<T extends Task.OfProvider> {
    ProviderFact read(T task, Errand errand) throws Unreadable;

    /** No task waits, so that what has been read can answer none any more. */
    default void forget() {}
}
