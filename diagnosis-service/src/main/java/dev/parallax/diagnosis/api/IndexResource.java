package dev.parallax.diagnosis.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Where someone who opens the service's address finds the rest. */
@Path("/")
@Tag(name = "Index")
@Produces(MediaType.APPLICATION_JSON)
public class IndexResource {
    public record Index(String service, List<Link> routes) {}

    public record Link(String path, String gives) {}

    @GET
    @Operation(operationId = "listRoutes", summary = "List the routes")
    public Index index() {
        return new Index(
                "Parallax",
                List.of(
                        new Link("/api/v1/incidents", "Incidents, newest first"),
                        new Link("/api/v1/incidents/{id}", "One incident with its timeline"),
                        new Link("/api/v1/incidents/{id}/names", "All names that an incident affects"),
                        new Link("/api/v1/targets", "Watched names with their current answers"),
                        new Link("/api/v1/targets/{name}", "One name with the history of its answers"),
                        new Link("/api/v1/vantages", "Probes with their last heartbeat and blind spots"),
                        new Link("/api/v1/vantages/{name}", "With DELETE, the retirement of a silent vantage"),
                        new Link("/api/v1/causes", "The causes that Parallax can name"),
                        new Link("/q/openapi", "The OpenAPI description"),
                        new Link("/q/health", "Liveness and readiness"),
                        new Link("/q/metrics", "Prometheus metrics")));
    }
}
