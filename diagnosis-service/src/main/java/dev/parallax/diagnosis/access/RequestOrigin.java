package dev.parallax.diagnosis.access;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;

/** Whose page made a request, by the headers that browsers set and scripts cannot. */
enum RequestOrigin {
    OWN,
    FOREIGN,
    /** As from any client that is not a browser. */
    UNSTATED;

    static RequestOrigin of(HttpServerRequest request) {
        // This comes first because it stays right behind a proxy that rewrites Host.
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return site.equals("same-origin") || site.equals("none") ? OWN : FOREIGN;
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null) {
            return UNSTATED;
        }
        HostAndPort host = request.authority();
        if (host == null) {
            return FOREIGN;
        }
        // Either scheme, since a proxy may have ended TLS.
        String own = host.host() + (host.port() < 0 ? "" : ":" + host.port());
        return origin.equalsIgnoreCase("http://" + own) || origin.equalsIgnoreCase("https://" + own) ? OWN : FOREIGN;
    }
}
