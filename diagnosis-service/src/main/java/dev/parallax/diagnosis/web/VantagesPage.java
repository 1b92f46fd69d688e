package dev.parallax.diagnosis.web;

import dev.parallax.core.fact.Heartbeat;
import dev.parallax.diagnosis.api.VantageView;
import dev.parallax.diagnosis.store.VantageStore;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The places from which names are watched, and the state of their probes. */
@Path("/vantages")
public class VantagesPage {
    private final Jdbi jdbi;
    private final VantageStore vantages;
    private final PageRenderer screen;
    private final Clock clock;

    VantagesPage(Jdbi jdbi, VantageStore vantages, PageRenderer screen, Clock clock) {
        this.jdbi = jdbi;
        this.vantages = vantages;
        this.screen = screen;
        this.clock = clock;
    }

    /** The silent probes come first. */
    public record View(List<Probe> probes) {}

    /** Has no pace while it keeps to its targets' intervals. */
    public record Probe(VantageView vantage, Heartbeat.@Nullable Pace pace) {
        public boolean isSilent() {
            return vantage.status() == VantageView.Status.SILENT;
        }
    }

    @GET
    public Response show() {
        Instant now = clock.instant();
        return screen.show(Templates.vantages(new View(jdbi.withHandle(vantages::all).stream()
                .map(announced -> new Probe(
                        VantageView.of(announced, now), announced.heartbeat().pace()))
                .sorted(Comparator.comparing(probe -> !probe.isSilent()))
                .toList())));
    }
}
