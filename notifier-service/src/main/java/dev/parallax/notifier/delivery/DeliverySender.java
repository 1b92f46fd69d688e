package dev.parallax.notifier.delivery;

import com.google.common.base.CharMatcher;
import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Attempt;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.silence.Silences;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.messaging.worker.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.JdbiException;

/** Makes one attempt at claimed deliveries, and records what came of it. */
final class DeliverySender {
    private static final Logger LOG = Logger.getLogger(DeliverySender.class);

    private final DeliveryQueue queue;
    private final Worker databaseWrites;
    private final DeliveryMetrics metrics;
    private final Runnable onResult;
    private final InstantSource clock;

    DeliverySender(
            DeliveryQueue queue,
            Worker databaseWrites,
            DeliveryMetrics metrics,
            Runnable onResult,
            InstantSource clock) {
        this.queue = queue;
        this.databaseWrites = databaseWrites;
        this.metrics = metrics;
        this.onResult = onResult;
        this.clock = clock;
    }

    /** Sends them as one message. Returns the time until the next attempt, if there is to be one. */
    Optional<Duration> deliver(List<Delivery> claimed, Channel channel, Silences silences) throws InterruptedException {
        List<Delivery> deliveries = new ArrayList<>();
        for (Delivery delivery : claimed) {
            if (withdrawIfSilenced(delivery, silences)) {
                LOG.infof("A silence stopped %s", describe(delivery));
            } else if (delivery.lacksItsOpening()) {
                giveUp(delivery, "not sent, because the receiver never got the opening alert");
            } else {
                deliveries.add(delivery);
            }
        }
        if (deliveries.isEmpty()) {
            databaseWrites.retry(JdbiException.class, () -> queue.cancelRest(claimed, channel));
            return Optional.empty();
        }
        Attempt attempt = send(deliveries.stream().map(Delivery::alert).toList(), channel);
        if (attempt instanceof Attempt.RetryAfter again) {
            return postpone(deliveries, again);
        }
        Delivery first = deliveries.get(0);
        if (attempt instanceof Attempt.Delivered
                && channel instanceof Channel.Digesting
                && first.alert().receipt() == null) {
            databaseWrites.retry(JdbiException.class, () -> queue.spend(first.receiver()));
        }
        for (Delivery delivery : deliveries) {
            finish(delivery, delivery.claim(), attempt);
        }
        return Optional.empty();
    }

    private boolean withdrawIfSilenced(Delivery delivery, Silences silences) throws InterruptedException {
        AtomicBoolean withdrawn = new AtomicBoolean();
        databaseWrites.retry(JdbiException.class, () -> withdrawn.set(queue.withdrawIfSilenced(delivery, silences)));
        return withdrawn.get();
    }

    /** Fails a delivery without another attempt. */
    void giveUp(Delivery delivery, String reason) throws InterruptedException {
        finish(delivery, delivery.claim() - 1, new Attempt.Rejected(reason));
    }

    private static Attempt send(List<Alert> alerts, Channel channel) throws InterruptedException {
        try {
            return alerts.size() > 1 ? ((Channel.Digesting) channel).sendDigest(alerts) : channel.send(alerts.get(0));
        } catch (RuntimeException e) {
            // Only the type: the message may hold the URL.
            return new Attempt.RetryAfter(
                    Duration.ZERO, "internal error (" + e.getClass().getName() + ")");
        }
    }

    private Optional<Duration> postpone(List<Delivery> deliveries, Attempt.RetryAfter again)
            throws InterruptedException {
        Delivery first = deliveries.get(0);
        Instant oldest = clock.instant().minus(Backoff.GIVE_UP_AFTER);
        List<Delivery> kept = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            if (!delivery.isRepeat() && delivery.queuedAt().isAfter(oldest)) {
                kept.add(delivery);
            } else {
                String reason = "gave up after " + Backoff.GIVE_UP_AFTER.toHours() + " h: " + again.reason();
                finish(delivery, delivery.claim(), new Attempt.Rejected(reason));
            }
        }
        Duration delay = Backoff.delay(first.claim(), again.pause());
        databaseWrites.retry(
                JdbiException.class, () -> queue.postpone(first.receiver(), kept, delay, Backoff.pause(again.pause())));
        if (kept.isEmpty()) {
            return Optional.empty();
        }
        metrics.retried(first.receiver());
        LOG.logf(
                first.claim() == 1 ? Logger.Level.WARN : Logger.Level.DEBUG,
                "Will retry %s: %s",
                kept.size() == 1
                        ? describe(kept.get(0))
                        : "a digest of " + kept.size() + " alerts to " + first.receiver(),
                again.reason());
        return Optional.of(delay);
    }

    private void finish(Delivery delivery, int attempts, Attempt last) throws InterruptedException {
        Alert alert = delivery.alert();
        DeliveryEvent result = new DeliveryEvent(
                delivery.id(),
                alert.incident().id(),
                alert.kind().event(),
                delivery.receiver(),
                last instanceof Attempt.Delivered ? DeliveryEvent.Result.DELIVERED : DeliveryEvent.Result.FAILED,
                attempts,
                last.failure(),
                clock.instant(),
                alert.kind() == Alert.Kind.REMINDER);
        databaseWrites.retry(JdbiException.class, () -> {
            if (queue.finish(delivery, last, result)) {
                announce(delivery, result);
            }
        });
    }

    private void announce(Delivery delivery, DeliveryEvent result) {
        if (delivery.isRepeat()) {
            metrics.repeated(result);
            return;
        }
        metrics.finished(result);
        if (result.detail() == null) {
            LOG.infof("Delivered %s", describe(delivery));
        } else {
            LOG.errorf("Could not deliver %s: %s", describe(delivery), result.detail());
        }
        onResult.run();
    }

    private static String describe(Delivery delivery) {
        Incident incident = delivery.alert().incident();
        String text = "%s (%s, %s, %s) to %s"
                .formatted(
                        delivery.alert().kind().word(),
                        incident.cause(),
                        incident.subject(),
                        incident.id(),
                        delivery.receiver());
        return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
    }
}
