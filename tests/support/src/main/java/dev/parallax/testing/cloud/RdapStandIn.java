package dev.parallax.testing.cloud;

import dev.parallax.simulator.cloud.ApiStandIn;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A registry's RDAP service for com, and a bootstrap file that leads to it. A call's action is its domain, or {@code dns.json}. */
public final class RdapStandIn extends ApiStandIn {
    private final Map<String, String> domains = new ConcurrentHashMap<>();

    public void register(String domain, Instant registeredAt, Instant expiresAt, String... statuses) {
        domains.put(domain, """
                {"objectClassName": "domain", "ldhName": "%s", "status": %s,
                 "events": [{"eventAction": "registration", "eventDate": "%s"}, {"eventAction": "expiration", "eventDate": "%s"}],
                 "entities": [{"roles": ["registrar"], "vcardArray": ["vcard", [["fn", {}, "text", "Example Registrar"]]]}]}
                """.formatted(
                        domain.toUpperCase(Locale.ROOT),
                        Stream.of(statuses).map(status -> '"' + status + '"').toList(),
                        registeredAt,
                        expiresAt));
    }

    /** Links a registered domain to its registrar's record, whose calls have the action {@code registrar/domain/NAME}. */
    public void paidUntil(String domain, Instant expiresAt) {
        String path = "registrar/domain/" + domain;
        domains.put(
                path,
                "{\"events\": [{\"eventAction\": \"registrar expiration\", \"eventDate\": \"%s\"}]}"
                        .formatted(expiresAt));
        domains.computeIfPresent(
                domain,
                (unused, json) -> "{\"links\": [{\"rel\": \"related\", \"href\": \"%s/%s\"}], %s"
                        .formatted(endpoint(), path, json.substring(1)));
    }

    @Override
    protected String action(Request request) {
        return request.uri().getPath().replaceFirst("^/(domain/)?", "");
    }

    @Override
    protected Response answer(String action, Request request) {
        if (action.equals("dns.json")) {
            return new Response(200, "{\"services\": [[[\"com\"], [\"" + endpoint() + "/\"]]]}");
        }
        return Optional.ofNullable(domains.get(action))
                .map(json -> new Response(200, json))
                .orElse(new Response(404, "{\"errorCode\": 404}"));
    }
}
