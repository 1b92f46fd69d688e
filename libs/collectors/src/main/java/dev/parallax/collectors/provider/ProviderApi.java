package dev.parallax.collectors.provider;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.ProviderFact;

/** One API of a provider. It is used by one thread at a time. */
public interface ProviderApi<T extends Task.OfProvider> {
    ProviderFact read(T task, TaskContext context) throws UnreadableApiException;

    /** No task waits, so that what has been read can answer none any more. */
    default void forget() {}
}
