package dev.parallax.diagnosis.web;

import dev.parallax.core.explain.Clues;
import dev.parallax.diagnosis.access.Visitor;
import dev.parallax.diagnosis.check.CheckRequest;
import dev.parallax.diagnosis.check.CheckResult;
import dev.parallax.diagnosis.check.FleetChecks;
import dev.parallax.diagnosis.check.TooManyChecks;
import dev.parallax.diagnosis.web.grid.Grid;
import dev.parallax.engine.report.CheckReport;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A box for a pasted error, and the fleet's diagnosis of the names in it. */
@Path("/explain")
public class ExplainPage {
    private final FleetChecks checks;
    private final Visitor visitor;
    private final PageRenderer screen;

    ExplainPage(FleetChecks checks, Visitor visitor, PageRenderer screen) {
        this.checks = checks;
        this.visitor = visitor;
        this.screen = screen;
    }

    /** The text comes back only with a refusal: a log may hold credentials, and a result may be passed on. */
    public record View(
            boolean mayCheck,
            String text,
            @Nullable Answer answer,
            @Nullable String refusal) {}

    public record Answer(Clues clues, CheckReport report, Grid grid) {
        static Answer of(CheckResult result) {
            return new Answer(
                    Objects.requireNonNull(result.clues()),
                    result.report(),
                    Grid.ofCheck(result.report().results()));
        }

        /** Finding nothing is good news only if names were looked up, and all of them work. */
        public boolean isHealthy() {
            return report.findings().isEmpty()
                    && !report.results().isEmpty()
                    && report.results().stream().allMatch(CheckReport.Result::right);
        }
    }

    @GET
    public Response show() {
        return screen.show(Templates.explain(new View(visitor.mayWrite(), "", null, null)));
    }

    @POST
    public Response explain(@FormParam("text") @DefaultValue("") String text) {
        try {
            Answer answer = Answer.of(checks.check(CheckRequest.ofText(text)));
            return screen.show(Templates.explain(new View(true, "", answer, null)));
        } catch (IllegalArgumentException e) {
            return refuse(Response.Status.BAD_REQUEST, text, e);
        } catch (TooManyChecks e) {
            return Response.fromResponse(refuse(Response.Status.TOO_MANY_REQUESTS, text, e))
                    .header(HttpHeaders.RETRY_AFTER, e.retryAfterSeconds())
                    .build();
        }
    }

    private Response refuse(Response.Status status, String text, RuntimeException reason) {
        return screen.show(
                status.getStatusCode(),
                Templates.explain(new View(true, text, null, String.valueOf(reason.getMessage()))));
    }
}
