package dev.parallax.diagnosis.judge;

import dev.parallax.core.watch.Target;
import dev.parallax.diagnosis.incident.Desk;
import dev.parallax.diagnosis.incident.OpenIncident;
import dev.parallax.diagnosis.store.EvidenceStore;
import dev.parallax.diagnosis.store.OpenIncidents;
import dev.parallax.diagnosis.store.TargetStore;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Keeps a desk's facts, targets and open incidents in step with the database, by fetching only what has changed. */
final class Mirror {
    private final EvidenceStore evidence;
    private final TargetStore targetStore;
    private final Desk desk;
    private final OpenIncidents open = new OpenIncidents();
    private long factsRevision;
    private long targetsRevision = -1;
    private List<Target> targets = List.of();

    Mirror(EvidenceStore evidence, TargetStore targetStore, Desk desk) {
        this.evidence = evidence;
        this.targetStore = targetStore;
        this.desk = desk;
    }

    Desk desk() {
        return desk;
    }

    List<Target> targets() {
        return targets;
    }

    /** Whether any fact was new. */
    boolean fetchFacts(Handle handle) {
        EvidenceStore.Changes changes = evidence.changesSince(handle, factsRevision);
        factsRevision = changes.revision();
        changes.facts().forEach(desk.facts()::put);
        return !changes.facts().isEmpty();
    }

    void fetchTargets(Handle handle) {
        long revision = targetStore.revision(handle);
        if (revision != targetsRevision) {
            targets = targetStore.all(handle);
            targetsRevision = revision;
        }
    }

    List<OpenIncident> fetchIncidents(Handle handle) {
        return open.fetch(handle);
    }

    void forget(Handle handle, List<String> keys) {
        evidence.forget(handle, keys);
        keys.forEach(desk.facts()::remove);
    }
}
