package dev.parallax.engine.inquiry;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Who looks at the world for an {@link OneShotCollection}: this process, or the fleet's probes. */
public interface FactSource {
    /** The vantages that can be asked now. One that drops out leaves its traces and providers to the others. */
    List<Heartbeat> heartbeats();

    /** Completes once the sink has had every fact. The sink may be called on any thread. */
    CompletableFuture<Void> perform(String vantage, List<Task> tasks, Consumer<Fact> sink);

    /** Waits at most so long, and says whether the work has ended. */
    boolean await(CompletableFuture<?> work, long nanos) throws InterruptedException;

    /** Time is up: what is still running is of no more use. */
    void stop();
}
