package dev.parallax.simulator.cloud;

import static dev.parallax.simulator.cloud.KubernetesReplies.page;
import static dev.parallax.simulator.cloud.KubernetesReplies.selection;
import static dev.parallax.simulator.cloud.KubernetesReplies.send;
import static dev.parallax.simulator.cloud.KubernetesReplies.status;
import static dev.parallax.simulator.cloud.KubernetesReplies.watch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes API server on a loopback port: lists in pages, watches, logs and access reviews. It has no controllers,
 * so each object is as it was put. A custom resource is installed by the first object of its group. Resources are
 * named by their plural, such as "ingresses" or "pods/log".
 */
public final class KubernetesStandIn implements AutoCloseable {
    private static final Pattern PATH =
            Pattern.compile("/(?:api|apis/([^/]+))/[^/]+(?:(?:/namespaces/([^/]+))?/([^/]+)(?:/([^/]+)(/log)?)?)?");
    private static final String TOKEN = "stand-in";
    private static final int REQUESTS_KEPT = 5_000;

    private final KubernetesStore store = new KubernetesStore();
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("kubernetes-stand-in-%d")
            .setDaemon(true)
            .build());
    private final CustomResources custom = new CustomResources();
    private final Map<String, Integer> refusals = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> forbidden = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<String>> logs = new ConcurrentHashMap<>();
    private final Queue<String> requests = Queues.synchronizedQueue(EvictingQueue.create(REQUESTS_KEPT));
    private final Queue<JsonNode> reviews = Queues.synchronizedQueue(EvictingQueue.create(REQUESTS_KEPT));
    private final int port;
    private HttpServer server;
    private volatile long busyUntil = System.nanoTime();

    private KubernetesStandIn() {
        server = listen(0);
        port = server.getAddress().getPort();
    }

    public static KubernetesStandIn start() {
        return new KubernetesStandIn();
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Writes the file "kubeconfig" there. */
    public Path kubeconfig(Path directory) {
        try {
            return Files.writeString(directory.resolve("kubeconfig"), """
                    apiVersion: v1
                    kind: Config
                    current-context: stand-in
                    clusters: [{name: stand-in, cluster: {server: "%s"}}]
                    users: [{name: probe, user: {token: %s}}]
                    contexts: [{name: stand-in, context: {cluster: stand-in, user: probe}}]
                    """.formatted(url(), TOKEN));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates or replaces objects, and creates their namespaces. */
    public KubernetesStandIn put(KubernetesObject... objects) {
        for (KubernetesObject object : objects) {
            if (!object.namespace().isEmpty()
                    && store.get("namespaces", "", object.namespace()).isEmpty()) {
                store.put(KubernetesObject.of("Namespace", object.namespace()));
            }
            store.put(object);
            custom.install(object);
        }
        return this;
    }

    /** Puts a workload and its pod, which is ready unless it is waiting for a reason such as CrashLoopBackOff. */
    public KubernetesStandIn run(KubernetesObject workload, @Nullable String waiting) {
        String ready = workload.kind().equals("DaemonSet") ? "/status/numberReady" : "/status/readyReplicas";
        return put(workload.pod(waiting), workload.set(ready, waiting == null ? 1 : 0));
    }

    /** CoreDNS in kube-system, with the pod coredns-0. With node hosts, it is k3s's. */
    public KubernetesStandIn clusterDns(String corefile, @Nullable String nodeHosts, @Nullable String waiting) {
        int ready = waiting == null ? 1 : 0;
        return run(
                        KubernetesObject.deployment("kube-system/coredns", "coredns/coredns:1.12.0")
                                .selecting("k8s-app", "kube-dns"),
                        waiting)
                .put(
                        KubernetesObject.service("kube-system/kube-dns")
                                .set("/spec/selector", Map.of("k8s-app", "kube-dns")),
                        KubernetesObject.endpoints("kube-system/kube-dns", ready, 1 - ready),
                        KubernetesObject.of("ConfigMap", "kube-system/coredns")
                                .set(
                                        "/data",
                                        nodeHosts == null
                                                ? Map.of("Corefile", corefile)
                                                : Map.of("Corefile", corefile, "NodeHosts", nodeHosts)));
    }

    public void delete(String kind, String place) {
        store.delete(KubernetesObject.of(kind, place));
    }

    /** Access reviews deny the service account at "namespace/name" these resources, and allow all others. */
    public void forbid(String account, String... resources) {
        forbidden.put("system:serviceaccount:" + account.replace('/', ':'), Set.of(resources));
    }

    /** Answers the client's own requests for a resource with 403. */
    public void deny(String resource) {
        refuse(resource, 403);
    }

    public void refuse(String resource, int status) {
        refusals.put(resource, status);
        store.endWatches();
    }

    public void allow(String resource) {
        refusals.remove(resource);
    }

    public void log(String pod, String text) {
        log(pod, completedFuture(text));
    }

    /** Requests for the log of the pod at "namespace/name" wait until there is a text. */
    public void log(String pod, CompletableFuture<String> text) {
        logs.put(pod, text);
    }

    /** Ends every watch. A client can go on from where it was. */
    public void endWatches() {
        store.endWatches();
    }

    /** Ends every watch, makes the writes, and answers 410 Gone to a client that tries to go on. */
    public void loseHistoryOf(Runnable writes) {
        store.compactAfter(writes);
    }

    /** Holds every reply back until that much time has passed. */
    public void beBusyFor(Duration time) {
        busyUntil = System.nanoTime() + time.toNanos();
    }

    public void goAway() {
        server.stop(0);
        store.endWatches();
    }

    public void comeBack() {
        server = listen(port);
    }

    /** The latest requests, each as its method, path and decoded query. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** The specs of the latest access reviews. */
    public List<JsonNode> reviews() {
        return List.copyOf(reviews);
    }

    private HttpServer listen(int at) {
        try {
            HttpServer listening =
                    HttpServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), at), 0);
            listening.createContext("/", this::handle);
            listening.setExecutor(threads);
            listening.start();
            return listening;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen on 127.0.0.1", e);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            TimeUnit.NANOSECONDS.sleep(busyUntil - System.nanoTime());
            URI uri = exchange.getRequestURI();
            String query = Strings.nullToEmpty(uri.getRawQuery());
            requests.add(exchange.getRequestMethod() + " " + uri.getPath() + "?" + URLDecoder.decode(query, UTF_8));
            Matcher path = PATH.matcher(uri.getPath());
            if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                status(exchange, 401);
            } else if (path.matches()) {
                Map<String, String> parameters = new HashMap<>();
                Splitter.on('&')
                        .omitEmptyStrings()
                        .withKeyValueSeparator('=')
                        .split(query)
                        .forEach((name, value) -> parameters.put(name, URLDecoder.decode(value, UTF_8)));
                route(exchange, path, parameters);
            } else {
                status(exchange, 404);
            }
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void route(HttpExchange exchange, Matcher path, Map<String, String> parameters)
            throws IOException, InterruptedException, ExecutionException {
        int generation = store.generation();
        String group = Strings.nullToEmpty(path.group(1));
        String namespace = Strings.nullToEmpty(path.group(2));
        String plural = Strings.nullToEmpty(path.group(3)) + Strings.nullToEmpty(path.group(5));
        String name = path.group(4);
        Integer refusal = refusals.get(plural);
        if (refusal != null) {
            status(exchange, refusal);
        } else if (custom.isMissing(group)) {
            status(exchange, 404);
        } else if (plural.isEmpty()) {
            send(exchange, 200, custom.discovery(group));
        } else if (plural.equals("subjectaccessreviews")) {
            review(exchange);
        } else if (plural.equals("pods/log")) {
            send(
                    exchange,
                    200,
                    logs.getOrDefault(namespace + "/" + name, completedFuture(""))
                            .get());
        } else if (name != null) {
            Optional<ObjectNode> object = store.get(plural, namespace, name);
            send(
                    exchange,
                    object.isPresent() ? 200 : 404,
                    object.map(ObjectNode::toString).orElse("{}"));
        } else if (parameters.containsKey("watch")) {
            watch(
                    store,
                    exchange,
                    generation,
                    plural,
                    selection(namespace, parameters),
                    Integer.parseInt(parameters.getOrDefault("resourceVersion", "0")));
        } else {
            page(exchange, store.list(plural, selection(namespace, parameters)), parameters);
        }
    }

    private void review(HttpExchange exchange) throws IOException {
        JsonNode spec =
                KubernetesObject.JSON.readTree(exchange.getRequestBody()).path("spec");
        reviews.add(spec);
        boolean denied = forbidden
                .getOrDefault(spec.path("user").asText(), Set.of())
                .contains(spec.at("/resourceAttributes/resource").asText());
        send(exchange, 201, "{\"status\":{\"allowed\":" + !denied + "}}");
    }

    @Override
    public void close() {
        goAway();
        threads.shutdownNow();
    }
}
