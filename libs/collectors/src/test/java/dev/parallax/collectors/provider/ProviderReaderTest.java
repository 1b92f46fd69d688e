package dev.parallax.collectors.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.VpcAttributes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProviderReaderTest {
    private final CountDownLatch begun = new CountDownLatch(1);
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final List<String> read = new CopyOnWriteArrayList<>();
    private final ProviderReader reader = new ProviderReader(() -> {})
            .serving(Task.ReadProvider.class, (task, context) -> {
                begun.countDown();
                gate.join();
                context.giveWay();
                if (task.name().text().startsWith("odd")) {
                    throw new IllegalStateException("no name");
                }
                read.add(task.name().text());
                return new Listing(task.provider(), task.name(), List.of(), null);
            })
            .serving(Task.ReadVpc.class, (task, context) -> {
                throw new UnreadableApiException("denied");
            });

    @AfterEach
    void close() {
        gate.complete(null);
        reader.close();
    }

    private CompletableFuture<Void> ask(int urgency, String... names) {
        return reader.perform(
                Stream.of(names).map(name -> ReaderCalls.listing(name, urgency)).toList(), fact -> {});
    }

    @Test
    void anUrgentNameOvertakesEvenTheOneInHandAndNoneIsLost() throws InterruptedException {
        CompletableFuture<Void> routine = ask(0, "a.example.com", "b.example.com");
        begun.await();
        CompletableFuture<Void> urgent = ask(2, "z.example.org");
        gate.complete(null);
        CompletableFuture.allOf(routine, urgent).join();

        assertThat(read).containsExactly("z.example.org", "b.example.com", "a.example.com");
    }

    @Test
    void waitingRequestsForOneNameShareAReadingButNotOneThatHasBegun() throws InterruptedException {
        CompletableFuture<Void> first = ask(0, "a.example.com");
        begun.await();
        CompletableFuture<Void> all = CompletableFuture.allOf(first, ask(0, "a.example.com"), ask(0, "a.example.com"));
        gate.complete(null);
        all.join();

        assertThat(read).hasSize(2);
    }

    @Test
    void aTaskThatNoApiTakesIsABlindSpot() {
        Task.OfProvider task = new Task.FindLoadBalancer("public", "cloud", Name.of("lb.example.net"));

        assertThat(ReaderCalls.all(reader, List.of(task)))
                .containsExactly(task.failed("this type of provider does not answer FindLoadBalancer"));
    }

    @Test
    void aStuckApiHoldsUpNoOther() {
        CompletableFuture<Void> stuck = ask(0, "a.example.com");

        assertThat(ReaderCalls.one(reader, new Task.ReadVpc("public", "cloud", "vpc-1", null), VpcAttributes.class)
                        .failure())
                .isEqualTo("denied");
        assertThat(stuck).isNotDone();
    }

    @Test
    void anUnforeseenReplyIsABlindSpotAndTheReaderGoesOn() {
        gate.complete(null);

        ReaderCalls.assertBlind(ReaderCalls.list(reader, "odd.example.com"), "could not be read");
        assertThat(ReaderCalls.list(reader, "a.example.com").failure()).isNull();
    }
}
