package dev.parallax.diagnosis.access;

import static java.util.stream.Collectors.joining;

import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Keeps cookies as a browser does, and follows no redirect. Headers are given as name, value, name, value. */
final class Client {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI base;
    private final Map<String, String> cookies = new TreeMap<>();

    Client(URI base) {
        this.base = base;
    }

    String origin() {
        return "http://" + base.getAuthority();
    }

    /** As by following a link. */
    HttpResponse<String> open(String address) {
        return send("GET", address, "", "Accept", "text/html,*/*");
    }

    HttpResponse<String> submit(String path, String form, String origin) {
        return send(
                "POST",
                path,
                form,
                "Accept",
                "text/html,*/*",
                "Origin",
                origin,
                "Content-Type",
                "application/x-www-form-urlencoded");
    }

    HttpResponse<String> send(String method, String address, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(address.startsWith("/") ? origin() + address : address))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(Duration.ofSeconds(60));
        if (headers.length > 0) {
            request.headers(headers);
        }
        if (!cookies.isEmpty()) {
            request.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(joining("; ")));
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        for (String header : response.headers().allValues("Set-Cookie")) {
            HttpCookie cookie = HttpCookie.parse(header).get(0);
            cookies.compute(cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue());
        }
        return response;
    }

    static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse("");
    }
}
