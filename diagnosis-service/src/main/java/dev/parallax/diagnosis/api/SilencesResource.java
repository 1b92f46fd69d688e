package dev.parallax.diagnosis.api;

import static org.eclipse.microprofile.openapi.annotations.enums.ParameterIn.QUERY;

import dev.parallax.core.event.Silence;
import dev.parallax.diagnosis.access.Visitor;
import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.http.Query;
import dev.parallax.diagnosis.silence.SilenceRequest;
import dev.parallax.diagnosis.silence.SilenceStore;
import dev.parallax.diagnosis.store.Outbox;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jdbi.v3.core.Jdbi;

/** What mutes alerts for a while. */
@Path("/api/v1/silences")
@Tag(name = "Silences")
@Produces(MediaType.APPLICATION_JSON)
public class SilencesResource {
    private final Jdbi jdbi;
    private final SilenceStore silences;
    private final Outbox outbox;
    private final Visitor visitor;
    private final Clock clock;

    SilencesResource(Jdbi jdbi, SilenceStore silences, Outbox outbox, Visitor visitor, Clock clock) {
        this.jdbi = jdbi;
        this.silences = silences;
        this.outbox = outbox;
        this.visitor = visitor;
        this.clock = clock;
    }

    @GET
    @Operation(
            operationId = "listSilences",
            summary = "List the silences that are planned or in force, the soonest to end first")
    @Parameter(in = QUERY, name = "limit")
    @Parameter(in = QUERY, name = "cursor")
    public Page<Silence> list(@Context UriInfo uri, @Context ResourceInfo route) {
        Query query = new Query(uri, route);
        Optional<TimeCursor> after = query.cursor(TimeCursor::parse);
        int limit = query.limit();
        List<Silence> rest = jdbi.withHandle(handle -> silences.active(handle, clock.instant())).stream()
                .filter(silence -> after.isEmpty() || after.get().isBefore(position(silence)))
                .toList();
        return Page.of(rest, limit, silence -> position(silence).text());
    }

    @POST
    @ResponseStatus(201)
    @Operation(
            operationId = "createSilence",
            summary = "Mute the alerts of the incidents that it covers whole, for a time")
    public Silence create(SilenceRequest request, @Context UriInfo uri, @Context ResourceInfo route) {
        Query.refuseUnknown(uri, route);
        try {
            Silence silence =
                    jdbi.withHandle(handle -> silences.create(handle, request.madeBy(visitor.name()), clock.instant()));
            outbox.wake();
            return silence;
        } catch (SilenceStore.Full e) {
            throw Problem.conflict(String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }

    @DELETE
    @Path("{id}")
    @Operation(operationId = "endSilence", summary = "End a silence now")
    public void end(@PathParam("id") String id, @Context UriInfo uri, @Context ResourceInfo route) {
        Query.refuseUnknown(uri, route);
        UUID wanted = Query.parseId(id, "/api/v1/silences");
        if (!jdbi.withHandle(handle -> silences.end(handle, wanted, clock.instant()))) {
            throw Problem.notFound("There is no silence " + wanted + "; GET /api/v1/silences lists them");
        }
        outbox.wake();
    }

    private static TimeCursor position(Silence silence) {
        return new TimeCursor(silence.until(), silence.id());
    }
}
