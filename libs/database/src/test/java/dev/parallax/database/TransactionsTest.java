package dev.parallax.database;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.parallax.localfleet.Database;
import dev.parallax.testing.servers.TestServers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class TransactionsTest {
    private static final Duration SILENCE = Duration.ofSeconds(3);
    private static final String WRITE = "update counter set value = value + 1";

    private final Database database = TestServers.postgres();
    private final Transactions transactions = new Transactions("service", SILENCE);
    private final Jdbi jdbi = connections().setHandleCallbackDecorator(transactions);
    private final Handle operator = connections().open();
    private final ExecutorService replica = Executors.newCachedThreadPool();
    private final CountDownLatch hung = new CountDownLatch(1);
    private final CountDownLatch woken = new CountDownLatch(1);

    @BeforeEach
    void createTable() {
        operator.execute("create schema service; create table service.counter as select 0 as value");
    }

    @AfterEach
    void close() {
        woken.countDown();
        replica.shutdown();
        operator.close();
    }

    @Test
    void findsItsSchemaAndLeavesNothingInTheSession() {
        String settings = "select name || setting from pg_settings";
        List<String> before = operator.select(settings).mapTo(String.class).list();

        Jdbi.create(operator.getConnection())
                .setHandleCallbackDecorator(transactions)
                .useHandle(handle -> handle.execute(WRITE));

        assertThat(value()).isOne();
        assertThat(operator.select(settings).mapTo(String.class).list()).isEqualTo(before);
    }

    @Test
    void aCallbackWithinAnotherJoinsItsTransaction() {
        assertThatThrownBy(() -> jdbi.useHandle(outer -> {
                    jdbi.useTransaction(inner -> inner.execute(WRITE));
                    throw new IllegalStateException("a later step");
                }))
                .hasMessage("a later step");

        assertThat(value()).isZero();
    }

    @Test
    void oneThatHangsBetweenStatementsLosesItsLocksAndCommitsNothing() throws InterruptedException {
        Future<?> first = writeAnd(handle -> hang());
        hung.await();

        operator.execute("update service.counter set value = value + 10");
        woken.countDown();

        assertThatThrownBy(first::get).hasStackTraceContaining("idle-in-transaction timeout");
        assertThat(value()).isEqualTo(10);
    }

    @Test
    void oneThatHangsInTheMiddleOfAStatementIsEndedByAnotherReplica() throws InterruptedException {
        int size = 1 << 20;
        InputStream stalling = new ByteArrayInputStream(new byte[size]) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                if (available() < size / 2) {
                    hang();
                }
                return super.read(into, offset, length);
            }
        };
        Future<?> first = writeAnd(handle -> {
            try (PreparedStatement statement = handle.getConnection().prepareStatement("select length(?)")) {
                statement.setBinaryStream(1, stalling, size);
                statement.execute();
            }
        });
        hung.await();
        operator.begin().execute("select 'a stranger, as silent'");

        patiently().until(() -> {
            jdbi.useHandle(transactions::endHung);
            return jdbi.withHandle(handle -> handle.select("select value from counter for update skip locked")
                    .mapTo(int.class)
                    .findOne()
                    .isPresent());
        });
        woken.countDown();

        assertThatThrownBy(first::get).hasStackTraceContaining("PSQLException");
        assertThat(value()).isZero();
        operator.rollback();
    }

    @Test
    void oneThatWaitsBehindAHungOneGivesUpAndSoDoesNotInheritItsLock() throws InterruptedException {
        var unused = writeAnd(handle -> hang());
        hung.await();

        assertThatThrownBy(() -> jdbi.useHandle(handle -> handle.execute(WRITE)))
                .hasMessageContaining("lock timeout");
    }

    @Test
    void oneThatComputesForLongerIsLeftAlone() throws Exception {
        Future<?> round = writeAnd(handle -> {
            Stopwatch computing = Stopwatch.createStarted();
            while (computing.elapsed().compareTo(SILENCE.multipliedBy(2)) < 0) {
                Thread.onSpinWait();
            }
        });

        patiently().until(() -> {
            jdbi.useHandle(transactions::endHung);
            return round.isDone();
        });

        round.get();
        assertThat(value()).isOne();
    }

    @Test
    void endsItsSessionOnAReadOnlyServer() {
        operator.execute("set default_transaction_read_only = on");
        Jdbi pooled = Jdbi.create(operator.getConnection()).setHandleCallbackDecorator(transactions);
        int session =
                operator.select("select pg_backend_pid()").mapTo(int.class).one();

        assertThatThrownBy(() -> pooled.useHandle(handle -> handle.execute("select 1")))
                .isInstanceOf(ConnectionException.class)
                .hasRootCauseMessage("The server is read-only");

        patiently().untilAsserted(() -> assertThat(sessions()).doesNotContain(session));
    }

    private Future<?> writeAnd(HandleConsumer<Exception> rest) {
        return replica.submit(() -> {
            jdbi.useHandle(handle -> {
                handle.execute(WRITE);
                rest.useHandle(handle);
            });
            return true;
        });
    }

    private void hang() {
        hung.countDown();
        Uninterruptibles.awaitUninterruptibly(woken);
    }

    private int value() {
        return operator.select("select value from service.counter")
                .mapTo(int.class)
                .one();
    }

    private List<Integer> sessions() {
        return jdbi.withHandle(handle -> handle.select("select pid from pg_stat_activity")
                .mapTo(int.class)
                .list());
    }

    private Jdbi connections() {
        return Jdbi.create(database.jdbcUrl(), database.user(), database.password());
    }
}
