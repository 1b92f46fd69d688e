package dev.parallax.diagnosis.web;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.parallax.core.config.Durations;
import dev.parallax.core.config.Route;
import dev.parallax.diagnosis.access.Visitor;
import dev.parallax.diagnosis.http.Problem;
import dev.parallax.diagnosis.http.Query;
import dev.parallax.diagnosis.silence.SilenceRequest;
import dev.parallax.diagnosis.silence.SilenceStore;
import dev.parallax.diagnosis.store.Outbox;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The form for a silence by name, label or vantage, as before a planned change. */
@Path("/silences/new")
public class NewSilencePage {
    private static final Splitter ITEMS =
            Splitter.on(CharMatcher.anyOf(",\n")).trimResults().omitEmptyStrings();

    private final Jdbi jdbi;
    private final SilenceStore silences;
    private final Outbox outbox;
    private final Visitor visitor;
    private final PageRenderer screen;
    private final Clock clock;

    NewSilencePage(Jdbi jdbi, SilenceStore silences, Outbox outbox, Visitor visitor, PageRenderer screen, Clock clock) {
        this.jdbi = jdbi;
        this.silences = silences;
        this.outbox = outbox;
        this.visitor = visitor;
        this.screen = screen;
        this.clock = clock;
    }

    public record View(boolean mayWrite) {}

    @GET
    public Response show() {
        return screen.show(Templates.newSilence(new View(visitor.mayWrite())));
    }

    @POST
    public Response create(
            @FormParam("names") @DefaultValue("") String names,
            @FormParam("labels") @DefaultValue("") String labels,
            @FormParam("vantages") @DefaultValue("") String vantages,
            @FormParam("from") @DefaultValue("") String from,
            @FormParam("duration") @DefaultValue("1h") String duration,
            @FormParam("by") @Nullable String by,
            @FormParam("reason") @Nullable String reason) {
        Instant now = clock.instant();
        Route.Match match = new Route.Match(
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                ITEMS.splitToList(names),
                ITEMS.splitToList(vantages),
                labels(labels));
        if (match.equals(Route.Match.ANYTHING)) {
            throw Problem.badRequest("Give names, labels or vantages to silence");
        }
        Instant start = from.isBlank() ? null : time(from);
        try {
            Instant until = Objects.requireNonNullElse(start, now).plus(Durations.parse(duration));
            SilenceRequest request = new SilenceRequest(match, start, until, by, reason).madeBy(visitor.name());
            jdbi.useHandle(handle -> silences.create(handle, request, now));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
        outbox.wake();
        return PageRenderer.goTo("/silences");
    }

    private static Map<String, String> labels(String text) {
        Map<String, String> labels = new HashMap<>();
        for (String label : ITEMS.split(text)) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(label);
            if (parts.size() < 2) {
                throw Problem.badRequest(Query.quoted(label) + " is not a label; write it like team=payments");
            }
            if (labels.put(parts.get(0), parts.get(1)) != null) {
                throw Problem.badRequest(
                        "The label " + Query.quoted(parts.get(0)) + " is given twice; make a silence for each value");
            }
        }
        return labels;
    }

    /** The browser's field has no zone, and the form says that it is UTC. */
    private static Instant time(String text) {
        try {
            return Query.parseTime(text + "Z");
        } catch (DateTimeException e) {
            throw Problem.badRequest(Query.quoted(text) + " is not a time; write it like 2030-01-31T22:00, in UTC");
        }
    }
}
