package dev.parallax.notifier.delivery;

import dev.parallax.channels.send.Alert;
import java.time.Instant;
import java.util.UUID;

/**
 * An alert on its way to a receiver, as claimed for one attempt.
 *
 * @param isRepeat whether it only says the last alert again, which is neither retried nor reported
 * @param informed whether an earlier alert told the receiver that the incident is open
 * @param claim counts this delivery's claims, and so tells this one from any later one
 */
record Delivery(
        UUID id, String receiver, Alert queued, boolean isRepeat, boolean informed, int claim, Instant queuedAt) {
    /** To a receiver that has not heard of the incident, an update or a reminder is its opening. */
    Alert alert() {
        boolean isNews = !informed && (queued.kind() == Alert.Kind.UPDATED || queued.kind() == Alert.Kind.REMINDER);
        return isNews ? queued.as(Alert.Kind.OPENED) : queued;
    }

    /** Whoever knows of an incident hears of its acknowledgement and its end, and keeps getting its repeats. */
    boolean yieldsToSilence() {
        return !queued.closes() && queued.kind() != Alert.Kind.ACKNOWLEDGED && !(isRepeat && informed);
    }

    boolean lacksItsOpening() {
        return !informed && !isRepeat && alert().kind() != Alert.Kind.OPENED;
    }
}
