package dev.parallax.collectors.rdap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import dev.parallax.collectors.provider.ApiTimestamps;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Registration;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads RDAP's documents, in which any field may be missing. */
final class RdapText {
    private static final int LONGEST_TEXT = 100;
    private static final int MOST_STATUSES = 40;

    private RdapText() {}

    /** Each suffix's base URL; of several, the one with TLS. */
    static Map<Name, String> registries(JsonNode bootstrap) {
        Map<Name, String> registries = new HashMap<>();
        for (JsonNode service : bootstrap.path("services")) {
            Streams.stream(service.path(1))
                    .map(JsonNode::asText)
                    .min(Comparator.comparing(url -> !url.startsWith("https:")))
                    .ifPresent(url -> service.path(0).forEach(suffix -> registries.put(Name.of(suffix.asText()), url)));
        }
        return registries;
    }

    static Registration.Entry entry(JsonNode domain) {
        return new Registration.Entry(
                Streams.stream(domain.path("status"))
                        .limit(MOST_STATUSES)
                        .map(status -> status(status.asText()))
                        .toList(),
                event(domain, "registration").orElse(null),
                event(domain, "expiration")
                        .or(() -> event(domain, "registrar expiration"))
                        .orElse(null),
                registrar(domain).orElse(null));
    }

    /** The date in a registrar's own record, or that a registry quotes from it. */
    static Optional<Instant> registrarExpiry(JsonNode domain, boolean fromRegistrar) {
        return event(domain, "registrar expiration")
                .or(() -> fromRegistrar ? event(domain, "expiration") : Optional.empty());
    }

    /** Where the registrar keeps its record. A link never leads from TLS to plain text. */
    static Optional<URI> registrarRecord(JsonNode domain, URI registry) {
        return Streams.stream(domain.path("links"))
                .filter(link -> link.path("rel").asText().equals("related"))
                .flatMap(link -> uri(link.path("href").asText()).stream())
                .filter(uri -> uri.getHost() != null && uri.getPath().contains("/domain/") && !uri.equals(registry))
                .filter(uri ->
                        "https".equals(uri.getScheme()) || registry.getScheme().equals(uri.getScheme()))
                .findFirst();
    }

    private static Optional<URI> uri(String text) {
        try {
            return Optional.of(new URI(text));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** Some registries send EPP's "clientHold" for RDAP's "client hold" (RFC 8056). */
    private static String status(String text) {
        return plain(text).replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    }

    private static Optional<Instant> event(JsonNode domain, String action) {
        return Streams.stream(domain.path("events"))
                .filter(event -> event.path("eventAction").asText().equalsIgnoreCase(action))
                .flatMap(event -> ApiTimestamps.parse(event.path("eventDate").asText()).stream())
                // Registries without such a date send the zero of their clock.
                .filter(time -> time.isAfter(Instant.EPOCH.plus(Duration.ofDays(1))))
                .max(Comparator.naturalOrder());
    }

    private static Optional<String> registrar(JsonNode domain) {
        return Streams.stream(domain.path("entities"))
                .filter(entity -> Streams.stream(entity.path("roles"))
                        .anyMatch(role -> role.asText().equals("registrar")))
                .flatMap(entity -> Streams.stream(entity.path("vcardArray").path(1)))
                .filter(property -> property.path(0).asText().equals("fn"))
                .map(property -> plain(property.path(3).asText()))
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    /** Terminals obey control characters, and a backtick would start a command in a finding. */
    private static String plain(String text) {
        return Ascii.truncate(
                CharMatcher.javaIsoControl()
                        .or(CharMatcher.is('`'))
                        .removeFrom(text)
                        .strip(),
                LONGEST_TEXT,
                "...");
    }
}
