package dev.parallax.database;

import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.HandleCallbackDecorator;
import org.jdbi.v3.core.JdbiException;

/**
 * Makes one transaction of every callback that Jdbi is given, and sets its schema and time limits. They are set for the
 * transaction alone, because a pooler may give the next one another session.
 */
public final class Transactions implements HandleCallbackDecorator {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);
    private static final String READ_ONLY = "25006";

    private final String schema;
    private final Duration longestSilence;

    /**
     * For a lock. Without it, a hung replica's queued transactions would each inherit the lock in turn. It is under half of
     * the silence because the third in line for a row waits twice.
     */
    private final Duration longestWait;

    public Transactions(String schema) {
        this(schema, LONGEST_SILENCE);
    }

    Transactions(String schema, Duration longestSilence) {
        this.schema = schema;
        this.longestSilence = longestSilence;
        longestWait = longestSilence.multipliedBy(2).dividedBy(5);
    }

    @Override
    public <R, X extends Exception> HandleCallback<R, X> decorate(HandleCallback<R, X> work) {
        return handle -> handle.isInTransaction()
                ? work.withHandle(handle)
                : handle.inTransaction(transaction -> {
                    prepare(transaction);
                    try (var alive = new KeepAlive(transaction.getConnection(), longestSilence.dividedBy(10))) {
                        return work.withHandle(transaction);
                    }
                });
    }

    /**
     * Ends the service's transactions whose replica fell silent in the middle of sending a statement or of reading a
     * result. PostgreSQL does not count those as idle, and before version 17 has no time limit for them.
     */
    void endHung(Handle handle) {
        handle.createQuery("""
                        select pg_terminate_backend(pid) from pg_stat_activity
                        where (datname, usename, application_name) = (current_database(), session_user, :application)
                            and xact_start is not null and wait_event_type = 'Client'
                            and state_change < now() - :milliseconds * interval '1 ms'
                        """)
                .bind("application", application())
                .bind("milliseconds", longestSilence.toMillis())
                .mapTo(boolean.class)
                .list();
    }

    private void prepare(Handle transaction) {
        boolean readOnly = transaction
                .createQuery("""
                        select current_setting('transaction_read_only') = 'on',
                            set_config('search_path', :schema, true),
                            set_config('application_name', :application, true),
                            set_config('idle_in_transaction_session_timeout', :silence, true),
                            set_config('lock_timeout', :wait, true)
                        """)
                .bind("schema", schema)
                .bind("application", application())
                .bind("silence", longestSilence.toMillis() + "ms")
                .bind("wait", longestWait.toMillis() + "ms")
                .mapTo(boolean.class)
                .one();
        if (readOnly) {
            throw leave(transaction);
        }
    }

    /** Has the server end the session. Closing the connection would leave that session in a pooler, for the next try. */
    private static ConnectionException leave(Handle transaction) {
        var refusal = new ConnectionException(new SQLException("The server is read-only", READ_ONLY));
        try {
            transaction.execute("select pg_terminate_backend(pg_backend_pid())");
        } catch (JdbiException ended) {
            refusal.addSuppressed(ended);
        }
        return refusal;
    }

    private String application() {
        return "parallax-" + schema;
    }
}
