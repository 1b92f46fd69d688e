package dev.parallax.diagnosis.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.parallax.diagnosis.judge.JudgingLease.State;
import dev.parallax.diagnosis.store.TestDatabase;
import java.time.Duration;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JudgingLeaseTest {
    private static final Jdbi JDBI = TestDatabase.create();

    private final JudgingLease first = new JudgingLease();
    private final JudgingLease second = new JudgingLease();

    @BeforeEach
    void lapse() {
        JDBI.useHandle(handle -> handle.execute("update judge set until = now() - interval '1 second'"));
    }

    @Test
    void oneReplicaHoldsItAndTheOtherDoesNot() {
        // The database's clock stands still within a transaction, so the lease cannot lapse on a slow machine.
        JDBI.useTransaction(transaction -> {
            assertThat(first.claim(transaction)).isEqualTo(State.GAINED);
            assertThat(second.claim(transaction)).isEqualTo(State.ANOTHERS);
            assertThat(first.claim(transaction)).isEqualTo(State.KEPT);
        });
    }

    @Test
    void anotherTakesOverOnceTheHolderStopsRenewing() {
        JDBI.inTransaction(first::claim);

        await().atMost(Duration.ofSeconds(30)).until(() -> JDBI.inTransaction(second::claim) == State.GAINED);
    }

    @Test
    void aHolderLearnsThatAnotherJudgedInTheMeantime() {
        JDBI.inTransaction(first::claim);
        lapse();
        JDBI.inTransaction(second::claim);
        lapse();

        assertThat(JDBI.inTransaction(first::claim)).isEqualTo(State.GAINED);
    }

    @Test
    void aLapseThatNobodyUsedLosesNothing() {
        JDBI.inTransaction(first::claim);
        lapse();

        assertThat(JDBI.inTransaction(first::claim)).isEqualTo(State.KEPT);
    }

    @Test
    void nobodyTakesOverOrWaitsWhileARoundIsStillRunning() {
        try (Handle round = JDBI.open().begin()) {
            assertThat(first.claim(round)).isEqualTo(State.GAINED);

            assertThat(JDBI.inTransaction(second::claim)).isEqualTo(State.ANOTHERS);

            round.rollback();
        }
        assertThat(JDBI.inTransaction(second::claim)).isEqualTo(State.GAINED);
    }
}
