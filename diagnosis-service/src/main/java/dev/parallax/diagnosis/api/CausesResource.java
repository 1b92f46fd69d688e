package dev.parallax.diagnosis.api;

import dev.parallax.engine.catalogue.Catalogue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The causes that Parallax can name. */
@Path("/api/v1/causes")
@Tag(name = "Causes")
@Produces(MediaType.APPLICATION_JSON)
public class CausesResource {
    public record Cause(String id, String meaning, String runbook) {}

    @GET
    @Operation(operationId = "listCauses", summary = "List the causes, in order of precedence")
    public Page<Cause> list() {
        return new Page<>(
                Catalogue.RULES.stream()
                        .map(rule -> new Cause(rule.id(), rule.meaning(), rule.runbook()))
                        .toList(),
                null);
    }
}
