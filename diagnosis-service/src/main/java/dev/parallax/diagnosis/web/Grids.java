package dev.parallax.diagnosis.web;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Incident;
import dev.parallax.diagnosis.api.TargetView;
import dev.parallax.diagnosis.api.TargetsResource;
import dev.parallax.diagnosis.api.VantageView;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.diagnosis.web.grid.Grid;
import dev.parallax.diagnosis.web.grid.IncidentGrid;
import dev.parallax.engine.incident.OpenIncident;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Fetches what the grids of names by vantage show. */
@Singleton
class Grids {
    private final PageQueries queries;
    private final TargetsResource targets;
    private final VantageStore vantages;
    private final Clock clock;

    Grids(PageQueries queries, TargetsResource targets, VantageStore vantages, Clock clock) {
        this.queries = queries;
        this.targets = targets;
        this.vantages = vantages;
        this.clock = clock;
    }

    Grid of(Handle handle, List<TargetView> shown) {
        return Grid.ofTargets(shown, vantages(handle));
    }

    Grid of(Handle handle, OpenIncident tracked, List<Name> names) {
        Incident incident = tracked.incident();
        IncidentGrid grid = new IncidentGrid(incident, tracked.tracking(), names);
        return incident.status() == Incident.Status.OPEN
                ? grid.now(targets.views(handle, queries.targets(handle, names)), vantages(handle))
                : grid.atOpening(queries.changesUpTo(handle, names, incident.openedAt()));
    }

    private List<VantageView> vantages(Handle handle) {
        Instant now = clock.instant();
        return vantages.all(handle).stream()
                .map(vantage -> VantageView.of(vantage, now))
                .toList();
    }
}
