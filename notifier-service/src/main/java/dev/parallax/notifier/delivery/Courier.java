package dev.parallax.notifier.delivery;

import com.google.common.base.CharMatcher;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.notifier.channel.Attempt;
import dev.parallax.notifier.channel.Channel;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at a claimed delivery, and records what came of it. */
final class Courier {
    private static final Logger LOG = Logger.getLogger(Courier.class);

    private final DeliveryQueue queue;
    private final DatabaseRetry retry;
    private final DeliveryMetrics metrics;
    private final Runnable onResult;
    private final InstantSource clock;

    Courier(DeliveryQueue queue, DatabaseRetry retry, DeliveryMetrics metrics, Runnable onResult, InstantSource clock) {
        this.queue = queue;
        this.retry = retry;
        this.metrics = metrics;
        this.onResult = onResult;
        this.clock = clock;
    }

    /** Returns the time until the next attempt, if there is to be one. */
    Optional<Duration> deliver(Delivery delivery, Channel channel) throws InterruptedException {
        if (delivery.closesWhatWasNeverOpened()) {
            giveUp(delivery, "not sent, because the receiver never got the opening alert");
            return Optional.empty();
        }
        Attempt attempt = send(delivery, channel);
        if (attempt instanceof Attempt.RetryAfter again) {
            if (clock.instant().isBefore(delivery.queuedAt().plus(Backoff.GIVE_UP_AFTER))) {
                return Optional.of(postpone(delivery, again));
            }
            finish(
                    delivery,
                    delivery.claim(),
                    "gave up after " + Backoff.GIVE_UP_AFTER.toHours() + " h: " + again.reason());
        } else {
            finish(delivery, delivery.claim(), attempt instanceof Attempt.Rejected rejected ? rejected.reason() : null);
        }
        return Optional.empty();
    }

    /** Fails a delivery without another attempt. */
    void giveUp(Delivery delivery, String reason) throws InterruptedException {
        finish(delivery, delivery.claim() - 1, reason);
    }

    private static Attempt send(Delivery delivery, Channel channel) throws InterruptedException {
        try {
            return channel.send(delivery.alert());
        } catch (RuntimeException e) {
            // Only the type: the message may hold the URL.
            return new Attempt.RetryAfter(
                    Duration.ZERO, "internal error (" + e.getClass().getName() + ")");
        }
    }

    private Duration postpone(Delivery delivery, Attempt.RetryAfter again) throws InterruptedException {
        Duration delay = Backoff.delay(delivery.claim(), again.pause());
        retry.untilDone(() -> queue.postpone(delivery, delay, Backoff.pause(again.pause())));
        metrics.retried(delivery.receiver());
        LOG.logf(
                delivery.claim() == 1 ? Logger.Level.WARN : Logger.Level.DEBUG,
                "Will retry %s: %s",
                describe(delivery),
                again.reason());
        return delay;
    }

    private void finish(Delivery delivery, int attempts, @Nullable String failure) throws InterruptedException {
        DeliveryEvent result = new DeliveryEvent(
                delivery.id(),
                delivery.event().incident().id(),
                delivery.alert().type(),
                delivery.receiver(),
                failure == null ? DeliveryEvent.Result.DELIVERED : DeliveryEvent.Result.FAILED,
                attempts,
                failure,
                clock.instant());
        retry.untilDone(() -> {
            if (queue.finish(delivery, result)) {
                announce(delivery, result);
            }
        });
    }

    private void announce(Delivery delivery, DeliveryEvent result) {
        metrics.finished(result);
        if (result.detail() == null) {
            LOG.infof("Delivered %s", describe(delivery));
        } else {
            LOG.errorf("Could not deliver %s: %s", describe(delivery), result.detail());
        }
        onResult.run();
    }

    private static String describe(Delivery delivery) {
        Incident incident = delivery.event().incident();
        String text = "%s (%s, %s, %s) to %s"
                .formatted(
                        delivery.alert().type().word(),
                        incident.cause(),
                        incident.subject(),
                        incident.id(),
                        delivery.receiver());
        return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
    }
}
