package dev.parallax.probe;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Throwables;
import dev.parallax.collectors.schedule.ReportQueue;
import dev.parallax.collectors.wire.Futures;
import dev.parallax.core.event.Observations;
import dev.parallax.core.event.Topic;
import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import dev.parallax.messaging.kafka.EventPublisher;
import dev.parallax.messaging.worker.Worker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jboss.logging.Logger;

/** Publishes the probe's reports: observations many to a record, other facts one each. */
@Singleton
public class ReportPublisher {
    private static final Logger LOG = Logger.getLogger(ReportPublisher.class);
    private static final int MOST_AT_ONCE = 2_000;
    /** Kafka's default limit is a megabyte, and JSON may need several bytes for a character. */
    private static final int CHARACTERS_PER_RECORD = 200_000;

    private static final int CHARACTERS_PER_LOOKUP = 400;
    /** Lets reports that come close together share a record. */
    private static final Duration LINGER = Duration.ofMillis(50);

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
    private final ReportQueue reportQueue;
    private final EventPublisher publisher;
    private final Worker worker = Worker.alwaysLogging("Publishing reports", LINGER);

    ReportPublisher(Probe probe, EventPublisher publisher) {
        this.reportQueue = probe.reportQueue();
        this.publisher = publisher;
    }

    void start(@Observes @Priority(Integer.MAX_VALUE) StartupEvent start) {
        worker.start(this::publishWaiting);
    }

    void stop(@Observes ShutdownEvent stop) {
        worker.stop();
    }

    private void publishWaiting() throws ExecutionException, InterruptedException {
        List<Report> reports = reportQueue.take(MOST_AT_ONCE);
        try {
            publish(reports).get();
        } catch (ExecutionException | RuntimeException e) {
            reportQueue.putBack(reports);
            Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
            throw e;
        }
        if (reports.size() == MOST_AT_ONCE) {
            worker.wake();
        }
    }

    private CompletableFuture<Void> publish(List<Report> reports) {
        List<CompletableFuture<Void>> sent = new ArrayList<>();
        Map<String, List<Report>> batches = new HashMap<>();
        Map<String, Integer> sizes = new HashMap<>();
        for (Report report : reports) {
            if (report.fact() instanceof Observation seen) {
                batches.computeIfAbsent(seen.vantage(), unused -> new ArrayList<>())
                        .add(report);
                if (sizes.merge(
                                seen.vantage(),
                                seen.gist().length() + seen.lookups().size() * CHARACTERS_PER_LOOKUP,
                                Integer::sum)
                        > CHARACTERS_PER_RECORD) {
                    sent.add(publisher.publish(
                            Topic.OBSERVATIONS, seen.vantage(), new Observations(batches.remove(seen.vantage()))));
                    sizes.remove(seen.vantage());
                }
            } else if (report.fact() instanceof CheckPart part) {
                // Its key never comes again, so the compacted topic would keep it for ever.
                sent.add(publisher.publish(
                        Topic.OBSERVATIONS, part.check().toString(), new Observations(List.of(report))));
            } else {
                sent.add(publisher.publish(Topic.FACTS, report.fact().key(), report));
            }
        }
        batches.forEach(
                (vantage, batch) -> sent.add(publisher.publish(Topic.OBSERVATIONS, vantage, new Observations(batch))));
        return Futures.allDone(
                sent.stream().map(ReportPublisher::droppingOversized).toList());
    }

    /** A record that Kafka will never take must not hold up the rest for ever. */
    private static CompletableFuture<Void> droppingOversized(CompletableFuture<Void> sent) {
        return sent.exceptionallyCompose(failure -> {
            if (Throwables.getRootCause(failure) instanceof RecordTooLargeException) {
                LOG.errorf("A report is too large for Kafka, and is dropped: %s", failure.getMessage());
                return completedFuture(null);
            }
            return sent;
        });
    }
}
