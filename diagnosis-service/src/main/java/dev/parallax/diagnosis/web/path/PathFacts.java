package dev.parallax.diagnosis.web.path;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.watch.Vantage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What labels the drawing: the facts about one of the incident's names, and the heartbeats of its vantages. */
public record PathFacts(List<Fact> facts) {
    /** For an incident that is over, of which today's facts say nothing. */
    public static final PathFacts NONE = new PathFacts(List.of());

    Optional<Trace> trace() {
        return all(Trace.class).findFirst();
    }

    List<Trace.Step> steps() {
        return trace().map(Trace::steps).orElse(List.of());
    }

    Optional<Delegation> delegation(Name zone) {
        return all(Delegation.class).filter(cut -> cut.zone().equals(zone)).findFirst();
    }

    Stream<Listing> listings() {
        return all(Listing.class);
    }

    List<Observation> observations() {
        return all(Observation.class).toList();
    }

    List<Vantage> vantages() {
        return all(Heartbeat.class).map(Heartbeat::vantage).toList();
    }

    private <T extends Fact> Stream<T> all(Class<T> kind) {
        return facts.stream().filter(kind::isInstance).map(kind::cast);
    }
}
