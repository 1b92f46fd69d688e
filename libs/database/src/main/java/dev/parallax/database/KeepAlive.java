package dev.parallax.database;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.ConnectionException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a transaction from counting as idle while the thread that began it computes, so that a long round of judging is
 * not taken for a hung one. A thread that only waits gets no such help.
 */
final class KeepAlive implements AutoCloseable {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Several, since each waits while its connection is busy with a statement. */
    private static final ScheduledThreadPoolExecutor TIMERS = new ScheduledThreadPoolExecutor(
            4,
            new ThreadFactoryBuilder()
                    .setNameFormat("keep-alive-%d")
                    .setDaemon(true)
                    .build());

    static {
        TIMERS.setRemoveOnCancelPolicy(true);
    }

    private final Connection connection;
    private final long owner = Thread.currentThread().getId();
    private final Future<?> timer;
    private long cpuTime;
    private boolean closed;
    private @Nullable SQLException failure;

    KeepAlive(Connection connection, Duration period) {
        this.connection = connection;
        timer = TIMERS.scheduleWithFixedDelay(this::speakUp, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    private synchronized void speakUp() {
        long before = cpuTime;
        cpuTime = THREADS.getThreadCpuTime(owner);
        if (closed || failure != null || cpuTime == before) {
            return;
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("select 1");
        } catch (SQLException e) {
            failure = e;
        }
    }

    /** Throws if its statement failed, because the commit would then roll back without a word. */
    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel(false);
        if (failure != null) {
            throw new ConnectionException(failure);
        }
    }
}
