package dev.parallax.engine.incident;

import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Incident;
import dev.parallax.engine.rules.DiagnosedFault;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What happens to one incident in one round. Deciding on a transition changes no incident; {@link #apply} does. */
sealed interface Transition {
    /** The incident's next state, or empty if it stays as it is. */
    Optional<IncidentChange> apply(Instant now, Duration flapWindow);

    /** A fault that has no open incident gets one. */
    sealed interface Opening extends Transition {
        UUID id();

        DiagnosedFault fault();
    }

    /** The fault of an open incident is found again. */
    sealed interface StillFound extends Transition {
        OpenIncident open();
    }

    /** The incident takes its details from the fault. */
    sealed interface Followed extends StillFound {
        Sighting seen();

        @Override
        default OpenIncident open() {
            return seen().open();
        }
    }

    /** The fault is no longer found, but its incident still stands for its names. */
    sealed interface Holding extends Transition {
        OpenIncident open();
    }

    /** Nothing is stored or sent. */
    sealed interface Unchanged extends Transition {
        @Override
        default Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.empty();
        }
    }

    /** A fresh look has confirmed a new fault. */
    record Opens(UUID id, DiagnosedFault fault) implements Opening {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.opened(id, fault, now));
        }
    }

    /** The fault is back within the flap window of its recovery. */
    record Reopens(OpenIncident closed, DiagnosedFault fault) implements Opening {
        @Override
        public UUID id() {
            return closed.incident().id();
        }

        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.reopened(closed, fault, flapWindow, now));
        }
    }

    /** A fresh look has confirmed a fault that may pass. {@code closed} is its incident of a moment ago. */
    record IsRecorded(UUID id, @Nullable OpenIncident closed, DiagnosedFault fault, Settling settling, Instant alertsAt)
            implements Opening {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.recorded(id, closed, fault, settling, alertsAt, now));
        }
    }

    /** A fault that passes each time has come too often. */
    record Flaps(OpenIncident closed, DiagnosedFault fault, Settling settling) implements Opening {
        @Override
        public UUID id() {
            return closed.incident().id();
        }

        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.settled(closed, fault, settling, flapWindow, now));
        }
    }

    /** A fresh look has confirmed that a fault which might have passed has lasted. */
    record Settles(Sighting seen, Settling settling) implements Followed {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.settled(open(), seen.fault(), settling, flapWindow, now));
        }
    }

    /** The fault shows a higher severity, which may pass. */
    record BeginsToRise(OpenIncident open) implements StillFound {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.rising(open, now));
        }
    }

    /** Its details follow the evidence, without another alert. */
    record Persists(Sighting seen) implements Followed {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return IncidentStates.refreshed(seen, flapWindow, now);
        }
    }

    /** The fault is back before the incident has closed: after a repair, or during a pause. */
    record Returns(Sighting seen) implements Followed {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.returned(seen, flapWindow, now));
        }
    }

    /** It reaches so many more names or vantages that it is worth another alert. */
    record Spreads(Sighting seen) implements Followed {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.spread(seen, flapWindow, now));
        }
    }

    /** A fresh look has confirmed another severity. */
    record ChangesSeverity(Sighting seen) implements Followed {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.severityChanged(seen, flapWindow, now));
        }
    }

    /** The fault shows another severity or reach, which is not confirmed, may not be taken yet, or comes of another outage. */
    record KeepsItsState(OpenIncident open) implements StillFound, Unchanged {}

    /** It has so many failing names that this round does not judge them. */
    record SitsOut(OpenIncident open) implements StillFound, Unchanged {}

    /** A source that showed the fault is blind, so its absence proves nothing. */
    record IsHeldWhileBlind(OpenIncident open) implements Holding, Unchanged {}

    /** A fresh look has confirmed that the cause is gone, and that only caches still fail. */
    record IsRepaired(OpenIncident open, Instant cachesClearBy) implements Holding {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.repaired(open, cachesClearBy, now));
        }
    }

    /** Only caches still fail. The repair is recorded already, or is not confirmed yet. */
    record AwaitsCaches(OpenIncident open) implements Holding, Unchanged {}

    /** The fault is no longer found, but nothing shows yet that its names work again. */
    record AwaitsRecovery(OpenIncident open) implements Unchanged {}

    /** A flapping fault has gone. Its incident closes only if it stays away. */
    record Pauses(OpenIncident open, FlapDamping flap) implements Transition {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.paused(open, flap, now));
        }
    }

    /** The fault of a paused incident has not stayed away for long enough yet. */
    record StaysPaused(OpenIncident open) implements Unchanged {}

    /** Another fault explains what is left. The incident closes once that fault has one of its own. */
    record AwaitsSuccessor(OpenIncident open, Finding.Key successor, boolean partlyRecovered) implements Unchanged {}

    /** Its lookups work again, or some do and the rest belong to another incident. */
    record Recovers(OpenIncident open) implements Transition {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.closed(open, Incident.Resolution.RECOVERED, null, now));
        }
    }

    /** Nothing was fixed, and another incident names the cause. */
    record IsSuperseded(OpenIncident open, UUID successor) implements Transition {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.closed(open, Incident.Resolution.SUPERSEDED, successor, now));
        }
    }

    /** Its names are no longer watched, or its vantages are all retired. */
    record IsRemoved(OpenIncident open) implements Transition {
        @Override
        public Optional<IncidentChange> apply(Instant now, Duration flapWindow) {
            return Optional.of(IncidentStates.closed(open, Incident.Resolution.REMOVED, null, now));
        }
    }
}
