package dev.parallax.diagnosis.check;

import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.http.Query;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Diagnoses on demand. */
@Path("/api/v1/checks")
@Tag(name = "Checks")
@Produces(MediaType.APPLICATION_JSON)
public class ChecksResource {
    private final FleetChecks checks;

    ChecksResource(FleetChecks checks) {
        this.checks = checks;
    }

    @POST
    @Operation(
            operationId = "runCheck",
            summary = "Diagnose names, or a pasted error, from every live vantage",
            description = "Takes up to 25 s. Past the limits on rate and concurrency it gives 429, with Retry-After.")
    public CheckResult run(CheckRequest request, @Context UriInfo uri, @Context ResourceInfo route) {
        Query.refuseUnknown(uri, route);
        try {
            return checks.check(request);
        } catch (TooManyChecks e) {
            throw new WebApplicationException(
                    Problem.response(Response.Status.TOO_MANY_REQUESTS, String.valueOf(e.getMessage()))
                            .header(HttpHeaders.RETRY_AFTER, e.retryAfterSeconds())
                            .build());
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
