package dev.parallax.diagnosis.web;

import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.http.Query;
import dev.parallax.diagnosis.web.manual.Manual;
import dev.parallax.engine.catalogue.Catalogue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** The catalogue of causes, and the page of each. */
@Path("/causes")
public class CausePages {
    private final Manual manual;
    private final PageRenderer screen;

    CausePages(Manual manual, PageRenderer screen) {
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
