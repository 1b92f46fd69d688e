package dev.parallax.diagnosis.web;

import dev.parallax.diagnosis.api.Problem;
import dev.parallax.diagnosis.api.Query;
import dev.parallax.diagnosis.rules.Catalogue;
import dev.parallax.diagnosis.web.manual.Manual;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** The catalogue of causes, and the page of each. */
@Path("/causes")
public class CausePages {
    private final Manual manual;
    private final Screen screen;

    CausePages(Manual manual, Screen screen) {
        this.manual = manual;
        this.screen = screen;
    }

    @GET
    public Response index() {
        return screen.show(
                Templates.manual(manual.article("docs/causes/README.md").orElseThrow(), "/causes", null));
    }

    @GET
    @Path("{id}")
    public Response one(@PathParam("id") String id) {
        return Catalogue.rule(id)
                .flatMap(rule -> manual.article(rule.runbook()))
                .map(article -> screen.show(Templates.manual(article, "/causes", id)))
                .orElseThrow(() -> Problem.notFound("There is no cause " + Query.quoted(id)));
    }
}
