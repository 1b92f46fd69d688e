package dev.parallax.collectors.provider;

import dev.parallax.core.dns.Name;
import java.util.List;

/** The circumstances of the task that a {@link ProviderApi} is working on. */
public interface TaskContext {
    /** When it was asked for, by {@link System#nanoTime}. Only what was read from then on may answer it. */
    long askedAt();

    /** Its own name, and those of the first tasks that wait with the same urgency. */
    List<Name> names();

    /** To be called before each request. If a more urgent task has come, it ends this one, which is taken up later. */
    void giveWay();
}
