package dev.parallax.messaging.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.junit.jupiter.api.Test;

class RoutineTest {
    private static final Logger LOG = Logger.getLogger(RoutineTest.class);

    @Test
    void goesOnAfterAnExceptionAndAfterAnError() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(3);
        Routine routine = new Routine(LOG, "Counting", Duration.ofMillis(1));

        routine.start(() -> {
            runs.countDown();
            if (runs.getCount() == 2) {
                throw new IllegalStateException("first run");
            } else if (runs.getCount() == 1) {
                throw new StackOverflowError("second run");
            }
        });

        try {
            assertThat(runs.await(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            routine.stop();
        }
    }

    @Test
    void canMakeItsFirstRunBeforeTheCallerGoesOn() {
        List<Thread> threads = new ArrayList<>();
        Routine routine = new Routine(LOG, "Counting", Duration.ofDays(1));

        routine.runAndStart(() -> threads.add(Thread.currentThread()));
        routine.stop();

        assertThat(threads).containsExactly(Thread.currentThread());
    }
}
