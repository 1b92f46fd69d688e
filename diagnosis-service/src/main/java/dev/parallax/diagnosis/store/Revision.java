package dev.parallax.diagnosis.store;

import org.jdbi.v3.core.Handle;

/** A counter of changes. Its row lock makes writers take turns, so that revisions commit in order. */
enum Revision {
    EVIDENCE("evidence"),
    TARGETS("targets");

    private final String counter;

    Revision(String counter) {
        this.counter = counter;
    }

    long current(Handle handle) {
        return ask(handle, "select revision from revisions where counter = :counter");
    }

    /** Waits for other writers, and keeps them out until the transaction ends. */
    void lock(Handle handle) {
        ask(handle, "select revision from revisions where counter = :counter for update");
    }

    long next(Handle handle) {
        return ask(handle, "update revisions set revision = revision + 1 where counter = :counter returning revision");
    }

    private long ask(Handle handle, String sql) {
        return handle.createQuery(sql)
                .bind("counter", counter)
                .mapTo(long.class)
                .one();
    }
}
