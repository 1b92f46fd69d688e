package dev.parallax.diagnosis.api;

import static org.eclipse.microprofile.openapi.annotations.enums.ParameterIn.QUERY;

import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.http.Query;
import dev.parallax.diagnosis.store.VantageStore;
import dev.parallax.engine.incident.VantageRetirement;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jdbi.v3.core.Jdbi;

/** The places from which names are watched. */
@Path("/api/v1/vantages")
@Tag(name = "Vantages")
@Produces(MediaType.APPLICATION_JSON)
public class VantagesResource {
    private final Jdbi jdbi;
    private final VantageStore vantages;
    private final Clock clock;

    VantagesResource(Jdbi jdbi, VantageStore vantages, Clock clock) {
        this.jdbi = jdbi;
        this.vantages = vantages;
        this.clock = clock;
    }

    @GET
    @Operation(operationId = "listVantages", summary = "List vantages with their last heartbeat and blind spots")
    @Parameter(in = QUERY, name = "limit")
    @Parameter(in = QUERY, name = "cursor")
    public Page<VantageView> list(@Context UriInfo uri, @Context ResourceInfo route) {
        Query query = new Query(uri, route);
        String after = query.cursor(Function.identity()).orElse("");
        int limit = query.limit();
        Instant now = clock.instant();
        List<VantageView> views = jdbi.withHandle(vantages::all).stream()
                .map(announced -> VantageView.of(announced, now))
                .filter(view -> view.name().compareTo(after) > 0)
                .toList();
        return Page.of(views, limit, VantageView::name);
    }

    @DELETE
    @Path("{name}")
    @Operation(
            operationId = "retireVantage",
            summary = "Retire a silent vantage, which closes the incidents that only it saw")
    public void retire(@PathParam("name") String name) {
        VantageStore.Announced vantage = jdbi.withHandle(vantages::all).stream()
                .filter(announced -> announced.heartbeat().vantage().name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.notFound(
                        "No vantage of that name has announced itself; GET /api/v1/vantages lists them"));
        if (!VantageRetirement.isAllowed(vantage.heardAt(), clock.instant())) {
            throw Problem.conflict(
                    "Its probe still sends heartbeats, and would announce it again. Stop the probe, and wait until the vantage is silent");
        }
        jdbi.useHandle(handle -> vantages.retire(handle, name));
    }
}
