package dev.parallax.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.parallax.sandbox.process.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Accepts alerts, as a webhook's endpoint or Slack would. */
public final class Inbox implements AutoCloseable {
    public record Post(Headers headers, String body, long arrivedAtNanos) {
        public JsonNode json() {
            return Api.parse(body);
        }

        /** A webhook's type and cause. */
        public String title() {
            return json().path("type").asText() + " " + json().at("/data/cause").asText();
        }
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    public Inbox() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddresses.forString(Ports.LOOPBACK), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                posts.add(new Post(exchange.getRequestHeaders(), body, System.nanoTime()));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        server.start();
    }

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort() + "/alerts";
    }

    public List<Post> posts() {
        return List.copyOf(posts);
    }

    /** Waits for the post of that number, counted from 0. */
    public Post post(int number) {
        Waiting.patiently("alert " + number).until(() -> posts.size() > number);
        return posts.get(number);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
