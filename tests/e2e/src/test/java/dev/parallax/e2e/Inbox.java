package dev.parallax.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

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

    public enum Mood {
        ACCEPTING,
        /** Answers 429, and asks for a second's rest. */
        BUSY,
        /** Answers 500. */
        FAILING,
        /** Reads the request, and never answers. */
        MUTE
    }

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddresses.forString(Ports.LOOPBACK), 0);

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final List<Post> refused = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final String origin;
    private volatile Mood mood = Mood.ACCEPTING;

    public Inbox() {
        this(plainServer(), "http://" + Ports.LOOPBACK);
    }

    private Inbox(HttpServer server, String origin) {
        this.server = server;
        this.origin = origin;
        server.createContext("/", this::receive);
        server.setExecutor(threads);
        server.start();
    }

    /** Over HTTPS, for clients that resolve the host to the loopback address. */
    public static Inbox secure(String host, SSLContext keys) throws IOException {
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(keys));
        return new Inbox(server, "https://" + host);
    }

    private static HttpServer plainServer() {
        try {
            return HttpServer.create(ANY_PORT, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void receive(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Mood now = mood;
        (now == Mood.ACCEPTING ? posts : refused).add(new Post(exchange.getRequestHeaders(), body, System.nanoTime()));
        switch (now) {
            case ACCEPTING -> answer(exchange, 200);
            case BUSY -> {
                exchange.getResponseHeaders().add("Retry-After", "1");
                answer(exchange, 429);
            }
            case FAILING -> answer(exchange, 500);
            case MUTE -> {}
        }
    }

    private static void answer(HttpExchange exchange, int status) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, -1);
        }
    }

    public void become(Mood next) {
        mood = next;
    }

    public String url() {
        return origin + ":" + server.getAddress().getPort() + "/alerts";
    }

    /** Those that it got while it was not accepting. */
    public List<Post> refused() {
        return List.copyOf(refused);
    }

    /** Those that it accepted. */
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
        threads.shutdownNow();
    }
}
