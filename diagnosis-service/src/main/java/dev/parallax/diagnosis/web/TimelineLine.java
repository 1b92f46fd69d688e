package dev.parallax.diagnosis.web;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.diagnosis.store.TimelineEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of a timeline, in words. */
public record TimelineLine(
        Instant at, String title, @Nullable String detail, String tone, String icon) {
    static List<TimelineLine> all(List<TimelineEntry> entries, ListedIncident state) {
        List<TimelineLine> events = new ArrayList<>();
        String severity = state.incident().severity().word();
        boolean opened = false;
        int lastEnding = Iterables.indexOf(
                Lists.reverse(entries), entry -> entry != null && entry.kind() == TimelineEntry.Kind.RESOLVED);
        for (TimelineEntry entry : entries) {
            // An incident opens again only after a recovery, so only its last ending can be of another kind.
            boolean isFinal = !state.isOpen() && events.size() == entries.size() - 1 - lastEnding;
            String note = entry.note();
            events.add(
                    switch (entry.kind()) {
                        case OPENED ->
                            new TimelineLine(entry.at(), opened ? "Opened again" : "Opened", note, severity, severity);
                        case UPDATED -> new TimelineLine(entry.at(), "Changed", note, "warning", "warning");
                        case RESOLVED ->
                            isFinal && !state.hasRecovered()
                                    ? new TimelineLine(entry.at(), state.ending(), note, "plain", "next")
                                    : new TimelineLine(entry.at(), "Recovered", note, "good", "check");
                        case ACKNOWLEDGED ->
                            new TimelineLine(
                                    entry.at(),
                                    Objects.requireNonNullElse(note, "Acknowledged"),
                                    null,
                                    "info",
                                    "person");
                        case NOTE -> new TimelineLine(entry.at(), Strings.nullToEmpty(note), null, "plain", "info");
                        case SILENCED, UNSILENCED ->
                            new TimelineLine(entry.at(), Strings.nullToEmpty(note), null, "plain", "mute");
                        case DELIVERY -> of(Objects.requireNonNull(entry.delivery()));
                    });
            opened |= entry.kind() == TimelineEntry.Kind.OPENED;
        }
        return events;
    }

    private static TimelineLine of(DeliveryEvent delivery) {
        boolean failed = delivery.result() == DeliveryEvent.Result.FAILED;
        String detail = (delivery.reminder() ? "Reminder" : delivery.alert().word())
                + (delivery.attempts() > 1 ? ", after " + delivery.attempts() + " attempts" : "")
                + (delivery.detail() == null ? "" : ": " + delivery.detail());
        return new TimelineLine(
                delivery.timestamp(),
                (failed ? "Failed to reach " : Formats.titled(delivery.result().word()) + " to ") + delivery.receiver(),
                detail,
                failed ? "critical" : "plain",
                failed ? "cross" : "send");
    }
}
