package dev.parallax.notifier.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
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
    private final RouteWaits routeWaits;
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
        this.routeWaits = new RouteWaits(transaction);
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
        // An event that is read late is judged as of its own time, since the next may already be waiting.
        Instant at = Comparators.min(LatestEventStore.timeOf(event), now);
        if (event.incident().status() == Incident.Status.RESOLVED) {
            close(step.get(), at);
            return;
        }
        if (step.get().callsForAlert() || outgrowsSilence(step.get())) {
            subscribers.oweUpdate(event.incident().id());
            announceUnlessSilenced(event, at);
        } else if (event.type() == IncidentEvent.Type.SPREAD && step.get().wasHeld()) {
            announceUnlessSilenced(event, at);
        } else if (event.type() == IncidentEvent.Type.SPREAD) {
            routeAgain(event, at);
        }
        if (event.type() == IncidentEvent.Type.ACKNOWLEDGED) {
            subscribers.of(event.incident().id()).forEach(receiver -> queue(event, Alert.Kind.ACKNOWLEDGED, receiver));
        }
    }

    private void close(LatestEventStore.Step step, Instant at) {
        UUID id = step.event().incident().id();
        // Read late, the incident may turn out to have outlasted its silence, or a route's wait.
        step.openBefore()
                .filter(last -> (step.wasHeld() || routeWaits.wasDue(id, at))
                        && silences.over(last, at, now).isEmpty())
                .ifPresent(last -> announce(last, newSubscribers(last, at)));
        routeWaits.end(id);
        subscribers.of(id).forEach(receiver -> queue(step.event(), Alert.Kind.RESOLVED, receiver));
    }

    /** That is news even to receivers that knew of the incident, since they expect no more than what was silenced. */
    private boolean outgrowsSilence(LatestEventStore.Step step) {
        return silences.over(step.event(), now, now).isEmpty()
                && step.openBefore()
                        .flatMap(last -> silences.over(last, now, now))
                        .filter(silence -> latestEvents.markOutgrown(step.event(), silence))
                        .isPresent();
    }

    /** For an incident whose silence has ended. Another may still cover it. */
    void release(LatestEventStore.Held held) {
        latestEvents.lock(held).ifPresent(event -> announceUnlessSilenced(event, now));
    }

    /** For the incidents that have now matched a route for as long as it asks. */
    void routeDue() {
        routeWaits.lockDue(now).forEach(event -> routeAgain(event, now));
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

    private void announceUnlessSilenced(IncidentEvent event, Instant at) {
        Set<String> newcomers = newSubscribers(event, at);
        silences.over(event, at, now)
                .ifPresentOrElse(silence -> latestEvents.hold(event, silence), () -> announce(event, newcomers));
    }

    private void announce(IncidentEvent event, Set<String> newcomers) {
        latestEvents.markAnnounced(event);
        subscribers.owedAnUpdate(event.incident().id()).forEach(receiver -> queue(event, Alert.Kind.UPDATED, receiver));
        open(event, newcomers);
    }

    /** Tells only those who have not heard of the incident. */
    private void routeAgain(IncidentEvent event, Instant at) {
        Set<String> newcomers = newSubscribers(event, at);
        if (!newcomers.isEmpty()) {
            silences.over(event, at, now)
                    .ifPresentOrElse(silence -> latestEvents.hold(event, silence), () -> open(event, newcomers));
        }
    }

    /** The receivers whose routes match, and that have had no alert about the incident. */
    private Set<String> newSubscribers(IncidentEvent event, Instant at) {
        return Sets.difference(
                routeWaits.route(event, configuration, at),
                subscribers.of(event.incident().id()));
    }

    private void open(IncidentEvent event, Set<String> receivers) {
        for (String receiver : receivers) {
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
