package dev.parallax.simulator.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Queues;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An HTTP API on a loopback port, which keeps its latest calls, and can be made to refuse or ignore them. */
public abstract class ApiStandIn implements AutoCloseable {
    /**
     * One call.
     *
     * @param parameters from the query, or from a form in the body
     */
    public record Request(URI uri, Headers headers, Map<String, String> parameters, String body) {
        public String parameter(String name) {
            return parameters.getOrDefault(name, "");
        }

        public String header(String name) {
            return Strings.nullToEmpty(headers.getFirst(name));
        }
    }

    public record Response(int status, String body, Map<String, String> headers) {
        public Response(int status, String body) {
            this(status, body, Map.of());
        }
    }

    /**
     * A call that has come.
     *
     * @param at by {@link System#nanoTime}
     */
    public record Seen(String action, Request request, long at) {}

    private static final int CALLS_KEPT = 5_000;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setDaemon(true).build());
    private final Queue<Seen> calls = Queues.synchronizedQueue(EvictingQueue.create(CALLS_KEPT));
    private final Multiset<String> counts = ConcurrentHashMultiset.create();
    private final Map<String, Function<Integer, Optional<Response>>> faults = new ConcurrentHashMap<>();
    private final Set<String> ignored = ConcurrentHashMap.newKeySet();

    protected ApiStandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen on 127.0.0.1", e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    /** The name by which the call is counted and broken. */
    protected abstract String action(Request request);

    protected abstract Response answer(String action, Request request);

    public String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void refuse(String action, Response response) {
        refuse(action, 0, Integer.MAX_VALUE, response);
    }

    /** Lets some calls of the action pass from now on, and then gives the response that many times. */
    public void refuse(String action, int passing, int times, Response response) {
        int first = counts.count(action) + passing;
        faults.put(action, call -> Optional.of(response).filter(unused -> call >= first && call - first < times));
    }

    /** Takes such calls, and never answers. */
    public void ignore(String action) {
        ignored.add(action);
    }

    public void recover() {
        faults.clear();
        ignored.clear();
    }

    public List<Seen> calls() {
        return List.copyOf(calls);
    }

    public List<Seen> calls(String action) {
        return calls().stream().filter(call -> call.action.equals(action)).toList();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        boolean isForm = String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"))
                .contains("form");
        Map<String, String> parameters = new HashMap<>();
        for (String pair : Splitter.on('&')
                .omitEmptyStrings()
                .split(
                        isForm
                                ? body
                                : Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()))) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
            parameters.put(parts.get(0), URLDecoder.decode(Iterables.getLast(parts), UTF_8));
        }
        Request request = new Request(exchange.getRequestURI(), exchange.getRequestHeaders(), parameters, body);
        String action = action(request);
        int earlier = counts.add(action, 1);
        calls.add(new Seen(action, request, System.nanoTime()));
        if (!ignored.contains(action)) {
            send(
                    exchange,
                    faults.getOrDefault(action, call -> Optional.empty())
                            .apply(earlier)
                            .orElseGet(() -> answer(action, request)));
        }
    }

    private static void send(HttpExchange exchange, Response response) throws IOException {
        try (exchange) {
            byte[] body = response.body.getBytes(UTF_8);
            exchange.getResponseHeaders()
                    .set("Content-Type", response.body.startsWith("{") ? "application/json" : "text/xml");
            // On a connection that is kept, Nagle's algorithm would hold each body back for 40 ms.
            exchange.getResponseHeaders().set("Connection", "close");
            response.headers.forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
