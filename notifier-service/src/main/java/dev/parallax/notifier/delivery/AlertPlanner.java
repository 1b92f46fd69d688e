package dev.parallax.notifier.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import dev.parallax.channels.routing.Routing;
import dev.parallax.channels.send.Alert;
import dev.parallax.channels.send.Channel;
import dev.parallax.channels.silence.Silences;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Receiver;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Decides, within one transaction, which alerts an incident calls for: skip if seen, silence, route, queue. */
final class AlertPlanner {
    private final LatestEventStore latestEvents;
    private final IncidentSubscribers subscribers;
    private final Configuration configuration;
    private final Function<Receiver, Channel> channels;
    private final Silences silences;
    private final Instant now;

    AlertPlanner(
            Handle transaction,
            Configuration configuration,
            Function<Receiver, Channel> channels,
            Silences silences,
            Instant now) {
        this.latestEvents = new LatestEventStore(transaction, now);
        this.subscribers = new IncidentSubscribers(transaction, now);
        this.configuration = configuration;
        this.channels = channels;
        this.silences = silences;
        this.now = now;
    }

    void take(IncidentEvent event) {
        Optional<LatestEventStore.Step> step = latestEvents.advance(event);
        if (step.isEmpty()) {
            return;
        }
        subscribers.dropReminders(event.incident().id());
        if (event.incident().status() == Incident.Status.RESOLVED) {
            // Read late, the incident may turn out to have outlasted its silence.
            step.get()
                    .held()
                    .filter(held -> silences.over(held, event.timestamp(), now).isEmpty())
                    .ifPresent(this::announce);
            subscribers.of(event.incident().id()).forEach(receiver -> queue(event, Alert.Kind.RESOLVED, receiver));
            return;
        }
        if (step.get().callsForAlert()) {
            announceUnlessSilenced(event, event.timestamp());
        } else if (event.type() == IncidentEvent.Type.SPREAD
                && !step.get().wasHeld()
                && !newSubscribers(event).isEmpty()) {
            silences.over(event, event.timestamp(), now)
                    .ifPresentOrElse(silence -> latestEvents.hold(event, silence), () -> openForNewSubscribers(event));
        }
        if (event.type() == IncidentEvent.Type.ACKNOWLEDGED) {
            subscribers.of(event.incident().id()).forEach(receiver -> queue(event, Alert.Kind.ACKNOWLEDGED, receiver));
        }
    }

    /** For an incident whose silence has ended. Another may still cover it. */
    void release(LatestEventStore.Held held) {
        latestEvents.lock(held).ifPresent(event -> announceUnlessSilenced(event, now));
    }

    void remind(Instant notifiedBefore) {
        for (IncidentEvent event : latestEvents.takeReminders(notifiedBefore)) {
            if (silences.over(event, now, now).isEmpty()) {
                subscribers.of(event.incident().id()).stream()
                        .filter(receiver -> takes(receiver, Alert.Kind.REMINDER))
                        .forEach(receiver -> subscribers.remind(receiver, event.incident()));
            }
        }
    }

    private void announceUnlessSilenced(IncidentEvent event, Instant changedAt) {
        silences.over(event, changedAt, now)
                .ifPresentOrElse(silence -> latestEvents.hold(event, silence), () -> announce(event));
    }

    private void announce(IncidentEvent event) {
        latestEvents.markAnnounced(event);
        subscribers.of(event.incident().id()).forEach(receiver -> queue(event, Alert.Kind.UPDATED, receiver));
        openForNewSubscribers(event);
    }

    /** The receivers whose routes match, and that have had no alert about the incident. */
    private Set<String> newSubscribers(IncidentEvent event) {
        return Sets.difference(
                Routing.receiversOf(event, configuration),
                subscribers.of(event.incident().id()));
    }

    private void openForNewSubscribers(IncidentEvent event) {
        for (String receiver : newSubscribers(event)) {
            queue(event, Alert.Kind.OPENED, receiver);
            if (event.incident().acknowledgement() != null) {
                queue(event, Alert.Kind.ACKNOWLEDGED, receiver);
            }
        }
    }

    private void queue(IncidentEvent event, Alert.Kind kind, String receiver) {
        if (kind.isChange() || takes(receiver, kind)) {
            UUID id = UUID.nameUUIDFromBytes((event.id() + "/" + kind + "/" + receiver).getBytes(UTF_8));
            subscribers.queue(receiver, new Alert(id, kind, event.timestamp(), event.incident(), null));
        }
    }

    private boolean takes(String name, Alert.Kind kind) {
        return configuration.receivers().stream()
                .anyMatch(receiver ->
                        receiver.name().equals(name) && channels.apply(receiver).takes(kind));
    }
}
