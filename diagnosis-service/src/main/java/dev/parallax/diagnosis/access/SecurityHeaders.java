package dev.parallax.diagnosis.access;

import io.vertx.core.http.HttpServerResponse;

/** Pages show text from DNS and logs. Should any of it ever pass for markup, a browser still runs none of it. */
final class SecurityHeaders {
    private static final String CONTENT_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none';"
            + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private SecurityHeaders() {}

    static void addTo(HttpServerResponse response) {
        response.putHeader("Content-Security-Policy", CONTENT_POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("X-Frame-Options", "DENY")
                // With no-referrer, browsers would send "Origin: null" from our own forms.
                .putHeader("Referrer-Policy", "same-origin");
    }
}
