package dev.parallax.cli.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.parallax.cli.Parallax;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestAlertCommandTest {
    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final StringWriter output = new StringWriter();
    private HttpServer server;

    @TempDir
    Path folder;

    private record Post(String path, String body) {}

    /** A path is the statuses of its answers in turn, of which the last stays. */
    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath().split("/", -1)[1];
                String[] statuses = path.split("-", -1);
                int status = Integer.parseInt(statuses[Math.min(bodies(path).size(), statuses.length - 1)]);
                posts.add(new Post(path, new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                exchange.sendResponseHeaders(status, -1);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private List<String> bodies(String path) {
        return posts.stream()
                .filter(post -> post.path().equals(path))
                .map(Post::body)
                .toList();
    }

    private List<String> actions(String path) {
        return bodies(path).stream()
                .map(body ->
                        Json.read(body, JsonNode.class).path("event_action").asText())
                .toList();
    }

    private int run(String receivers, String... names) throws IOException {
        Path file = Files.writeString(
                folder.resolve("parallax.yaml"),
                "receivers:\n"
                        + receivers.replace(
                                "@", "http://127.0.0.1:" + server.getAddress().getPort() + "/"));
        PrintWriter out = new PrintWriter(output, true);
        return Parallax.commandLine()
                .setOut(out)
                .setErr(out)
                .execute(Stream.concat(Stream.of("test-alert", "--config", file.toString()), Stream.of(names))
                        .toArray(String[]::new));
    }

    @Test
    void opensAndClosesAMarkedIncidentAtTheNamedReceivers() throws IOException {
        int status = run("""
                - {name: ops, type: slack, url: "@200"}
                - {name: pager, type: pagerduty, routing-key: k, url: "@202-500-202"}
                - {name: spared, type: webhook, url: "@204"}
                """, "ops", "pager");

        assertThat(status).isZero();
        assertThat(output.toString().lines()).containsExactly("ops: delivered", "pager: delivered");
        assertThat(bodies("200")).hasSize(2).allMatch(body -> body.contains("This is a test"));
        assertThat(actions("202-500-202")).containsExactly("trigger", "resolve", "resolve");
        assertThat(bodies("204")).isEmpty();
    }

    @Test
    void tellsWhichReceiverFailedAndWhatMayBeLeftOpen() throws IOException {
        int status = run("""
                - {name: am, type: alertmanager, url: ["@200", "@404"]}
                - {name: unsure, type: pagerduty, routing-key: k, url: "@504-202"}
                - {name: stuck, type: pagerduty, routing-key: k, url: "@202-400"}
                """);

        assertThat(status).isEqualTo(1);
        assertThat(output.toString())
                .contains(
                        "am (replica 1 of 2): delivered",
                        "am (replica 2 of 2): failed: HTTP 404",
                        "unsure: failed: HTTP 504",
                        "stuck: failed: the test alert arrived, but its resolution did not (HTTP 400); close incident")
                .doesNotContain("127.0.0.1");
        assertThat(actions("504-202")).containsExactly("trigger", "resolve");
    }

    @Test
    void sendsNothingWhenANameIsUnknown() throws IOException {
        assertThat(run("- {name: ops, type: slack, url: '@200'}", "ops", "opps"))
                .isEqualTo(2);
        assertThat(output.toString()).contains("No such receiver", "lists: ops");
        assertThat(posts).isEmpty();
    }
}
