package dev.parallax.diagnosis.web;

import com.google.common.collect.Lists;
import dev.parallax.core.config.Route;
import dev.parallax.core.event.Silence;
import dev.parallax.core.incident.Severity;
import dev.parallax.diagnosis.access.Visitor;
import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.silence.SilenceStore;
import dev.parallax.diagnosis.store.Outbox;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The silences that are planned or in force. */
@Path("/silences")
public class SilencesPage {
    private final Jdbi jdbi;
    private final SilenceStore silences;
    private final Outbox outbox;
    private final Visitor visitor;
    private final PageRenderer screen;
    private final Clock clock;

    SilencesPage(Jdbi jdbi, SilenceStore silences, Outbox outbox, Visitor visitor, PageRenderer screen, Clock clock) {
        this.jdbi = jdbi;
        this.silences = silences;
        this.outbox = outbox;
        this.visitor = visitor;
        this.screen = screen;
        this.clock = clock;
    }

    public record View(List<Silence> silences, boolean mayWrite, Instant now) {
        public boolean isPlanned(Silence silence) {
            return !silence.isInForce(now);
        }

        /** All of them must hold. */
        public List<String> conditions(Silence silence) {
            Route.Match match = silence.match();
            return Stream.of(
                            anyOf("cause", match.cause()),
                            anyOf("subject", match.subject()),
                            anyOf("scope", match.scope()),
                            anyOf("severity", Lists.transform(match.severity(), Severity::word)),
                            anyOf("name", match.name()),
                            anyOf("vantage", match.vantage()),
                            allOf("label", match.labels()),
                            allOf("vantage label", match.vantageLabels()))
                    .flatMap(Function.identity())
                    .toList();
        }

        private static Stream<String> allOf(String key, Map<String, String> labels) {
            return new TreeMap<>(labels)
                    .entrySet().stream().map(label -> key + ": " + label.getKey() + "=" + label.getValue());
        }

        private static Stream<String> anyOf(String key, List<String> values) {
            return values.isEmpty() ? Stream.empty() : Stream.of(key + ": " + String.join(" or ", values));
        }
    }

    @GET
    public Response show() {
        Instant now = clock.instant();
        List<Silence> active = jdbi.withHandle(handle -> silences.active(handle, now));
        return screen.show(Templates.silences(new View(active, visitor.mayWrite(), now)));
    }

    /** Leads back to the incident on whose page the button was, if any. */
    @POST
    @Path("{id}/end")
    public Response end(@PathParam("id") String id, @QueryParam("incident") @Nullable String incident) {
        UUID wanted = IncidentPage.parseId(id);
        String back = incident == null ? "/silences" : "/incidents/" + IncidentPage.parseId(incident);
        if (!jdbi.withHandle(handle -> silences.end(handle, wanted, clock.instant()))) {
            throw Problem.notFound("There is no silence " + wanted);
        }
        outbox.wake();
        return PageRenderer.goTo(back);
    }
}
