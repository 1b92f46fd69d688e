package dev.parallax.e2e.faults;

import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The test's own session with PostgreSQL. */
final class DatabaseOperator implements AutoCloseable {
    /** A lock on a table, and how many sessions are to have it. */
    record Lock(String table, String mode, int sessions) {}

    private final Connection connection;

    DatabaseOperator(Database database) throws SQLException {
        connection = DriverManager.getConnection(
                database.jdbcUrl() + "?prepareThreshold=0", database.user(), database.password());
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    String value(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }

    /**
     * Freezes a service while its transactions hold these locks. The obstacle keeps them waiting until all are there, and
     * is gone once the service is frozen.
     */
    void freezeHolding(Node service, String obstacle, Runnable provocation, Lock... locks) throws SQLException {
        execute("begin; " + obstacle);
        provocation.run();
        Waiting.patiently(service + " to be frozen with its locks").until(() -> {
            if (!areHeld(locks)) {
                return false;
            }
            service.freeze();
            // A transaction may have given up waiting in between.
            if (areHeld(locks)) {
                return true;
            }
            service.thaw();
            return false;
        });
        execute("rollback");
    }

    private boolean areHeld(Lock... locks) throws SQLException {
        for (Lock lock : locks) {
            String waiting = value("""
                    select count(*) from pg_locks
                    where relation = '%s'::regclass and mode = '%s' and cardinality(pg_blocking_pids(pid)) > 0
                    """.formatted(lock.table(), lock.mode()));
            if (Integer.parseInt(waiting) < lock.sessions()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
