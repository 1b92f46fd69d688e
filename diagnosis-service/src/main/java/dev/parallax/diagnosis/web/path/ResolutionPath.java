package dev.parallax.diagnosis.web.path;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.diagnosis.web.path.PathStop.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way that an answer takes: two lanes that meet at the resolver.
 *
 * @param name the one of the incident's names that it is drawn for
 * @param outside from the root to the public zone; empty for a name that the public DNS cannot have
 * @param inside a controller, and a private zone or the cluster's own records, as far as they play a part
 * @param shared from the resolver on
 * @param mark null if Parallax cannot tell where the fault is
 * @param unused the zone that the affected resolvers do not ask, if that is known
 */
public record ResolutionPath(
        @Nullable Name name,
        List<PathStop> outside,
        List<PathStop> inside,
        List<PathStop> shared,
        @Nullable BrokenPlace mark,
        @Nullable Part unused) {
    public static ResolutionPath of(Incident incident, @Nullable Name name, PathFacts facts) {
        return new PathLayout(incident, name, facts).path();
    }

    public boolean breaksAt(PathStop stop) {
        return mark != null && mark.at() == stop.part() && mark.to() == null;
    }

    public boolean breaksAfter(PathStop stop) {
        return mark != null && mark.at() == stop.part() && mark.to() != null;
    }

    public boolean bypasses(PathStop stop) {
        return stop.part() == unused;
    }

    /** Whether the inside lane is a controller alone, whose link leads across to the public zone. */
    public boolean publishesOutside() {
        return inside.size() == 1 && inside.get(0).part() == Part.CONTROLLER;
    }
}
