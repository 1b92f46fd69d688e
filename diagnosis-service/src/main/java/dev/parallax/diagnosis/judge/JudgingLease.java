package dev.parallax.diagnosis.judge;

import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The right to judge, which one replica holds at a time and another takes over when it lapses. */
final class JudgingLease {
    enum State {
        KEPT,
        /** Another replica may have judged in the meantime. */
        GAINED,
        ANOTHERS
    }

    private final UUID replica = UUID.randomUUID();

    /**
     * Locks the lease's row until the transaction ends, so that no other replica writes incidents meanwhile. A replica that
     * hangs loses the lock together with its transaction, and so with all that it had decided.
     */
    State claim(Handle transaction) {
        Optional<Boolean> wasOurs = transaction
                .createQuery(
                        "select holder is not distinct from :replica from judge where holder = :replica or until < now() for update skip locked")
                .bind("replica", replica)
                .mapTo(Boolean.class)
                .findOne();
        if (wasOurs.isEmpty()) {
            return State.ANOTHERS;
        }
        renew(transaction);
        return wasOurs.get() ? State.KEPT : State.GAINED;
    }

    /** At the end of a claimed transaction, so that a long round does not use the lease up. */
    void renew(Handle transaction) {
        transaction
                .createUpdate("update judge set holder = :replica, until = clock_timestamp() + interval '5 seconds'")
                .bind("replica", replica)
                .execute();
    }
}
