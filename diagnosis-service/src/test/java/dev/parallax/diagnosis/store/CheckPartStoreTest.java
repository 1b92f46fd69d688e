package dev.parallax.diagnosis.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.fact.CheckPart;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Pulse;
import dev.parallax.core.fact.Report;
import dev.parallax.engine.evidence.facts.ReceivedReport;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CheckPartStoreTest extends FreshTables {
    private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");
    private static final Pulse PULSE = new Pulse("public", List.of());

    private final CheckPartStore store = new CheckPartStore();
    private final CheckPart mine = new CheckPart(UUID.randomUUID(), 0, 1, PULSE);
    private final CheckPart other = new CheckPart(UUID.randomUUID(), 0, 0, null);

    @Test
    void aPartGoesOnceToItsOwnCheckAndNeverToTheEvidence() {
        assertThat(store.sift(handle, List.of(arrival(mine), arrival(PULSE), arrival(other)), NOON))
                .containsExactly(arrival(PULSE));

        assertThat(store.take(handle, mine.check())).containsExactly(mine);
        assertThat(store.take(handle, mine.check())).isEmpty();
        assertThat(store.take(handle, other.check())).containsExactly(other);
    }

    @Test
    void whatNobodyTakesIsDropped() {
        store.sift(handle, List.of(arrival(other)), NOON);
        store.sift(handle, List.of(arrival(mine)), NOON.plusSeconds(301));

        assertThat(store.take(handle, other.check())).isEmpty();
        assertThat(store.take(handle, mine.check())).containsExactly(mine);
    }

    private static ReceivedReport arrival(Fact fact) {
        return new ReceivedReport(new Report(fact, NOON, null), NOON);
    }
}
