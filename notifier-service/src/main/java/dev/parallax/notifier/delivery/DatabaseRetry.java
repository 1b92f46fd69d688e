package dev.parallax.notifier.delivery;

import com.google.common.base.Throwables;
import dev.parallax.messaging.worker.Outages;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.JdbiException;

/** Repeats a transaction until the database takes it, or the service stops. */
final class DatabaseRetry implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(DatabaseRetry.class);
    private static final int TRIES_PER_WARNING = 60;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Set<Thread> waiting = ConcurrentHashMap.newKeySet();

    boolean isWaiting() {
        return !waiting.isEmpty();
    }

    void untilDone(Runnable transaction) throws InterruptedException {
        try {
            repeat(transaction);
        } finally {
            waiting.remove(Thread.currentThread());
        }
    }

    private void repeat(Runnable transaction) throws InterruptedException {
        for (long failures = 0; ; failures++) {
            try {
                transaction.run();
                return;
            } catch (JdbiException e) {
                waiting.add(Thread.currentThread());
                if (failures % TRIES_PER_WARNING == 0 && !Outages.explain(e)) {
                    LOG.warnf("Waiting for the database: %s", Throwables.getRootCause(e));
                }
                if (closed.await(1, TimeUnit.SECONDS)) {
                    throw new InterruptedException("stopped while the database was away");
                }
            }
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
