package dev.parallax.collectors.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.collect.Comparators;
import dev.parallax.core.json.Json;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kubeconfig's credential plugin, such as aws eks get-token. fabric8 would mix its warnings into its JSON, and wait
 * for it for ever.
 */
final class ExecPlugin {
    private static final Duration LONGEST_USE = Duration.ofMinutes(10);
    private static final Duration RENEWED_BEFORE = Duration.ofMinutes(1);
    /** Also for a failure, so that the watches do not each wait for the plugin in turn. */
    private static final Duration SHORTEST_USE = Duration.ofSeconds(10);

    private static final int LONGEST_OUTPUT = 1 << 20;

    /** A token, or a client certificate and its key in PEM. What it lacks is empty. */
    record Credential(String token, String certificate, String key) {
        @Override
        public String toString() {
            return "[redacted]";
        }
    }

    private final ExecConfig exec;
    private final NamedCluster cluster;
    private final Path kubeconfig;
    private final Duration timeout;
    private Credential credential = new Credential("", "", "");
    private @Nullable ApiFailure failure;
    private Instant usedUntil = Instant.MIN;

    ExecPlugin(ExecConfig exec, NamedCluster cluster, Path kubeconfig, Duration timeout) {
        this.exec = exec;
        this.cluster = cluster;
        this.kubeconfig = kubeconfig;
        this.timeout = timeout;
    }

    /** Runs the plugin when its last result is about to expire. */
    synchronized Credential credential() {
        if (Instant.now().isAfter(usedUntil)) {
            Instant renewal = Instant.MIN;
            try {
                JsonNode status = status(run());
                credential = new Credential(
                        status.path("token").asText(""),
                        status.path("clientCertificateData").asText(""),
                        status.path("clientKeyData").asText(""));
                failure = null;
                renewal = ObjectFields.time(status.path("expirationTimestamp"))
                        .orElse(Instant.MAX)
                        .minus(RENEWED_BEFORE);
            } catch (ApiFailure e) {
                failure = e;
            }
            Instant now = Instant.now();
            usedUntil = Comparators.max(now.plus(SHORTEST_USE), Comparators.min(renewal, now.plus(LONGEST_USE)));
        }
        if (failure != null) {
            throw failure;
        }
        return credential;
    }

    private JsonNode status(String output) {
        JsonNode status;
        try {
            status = Json.read(output, JsonNode.class).path("status");
        } catch (IllegalArgumentException e) {
            // The parser's message quotes the output, which may hold a token.
            throw failed("prints no ExecCredential");
        }
        if (ObjectFields.text(status.path("token")).isEmpty()
                && ObjectFields.text(status.path("clientKeyData")).isEmpty()) {
            throw failed("gives neither a token nor a client certificate");
        }
        return status;
    }

    private String run() {
        Process process;
        try {
            process = command().start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw failed("cannot be started: " + ApiFailure.words(e));
        }
        long deadline = System.nanoTime() + timeout.toNanos();
        Future<String> output = read(process.getInputStream());
        Future<String> errors = read(process.getErrorStream());
        try {
            if (!process.waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new TimeoutException();
            }
            if (process.exitValue() != 0) {
                throw failed("exits with status " + process.exitValue() + ": "
                        + errors.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            }
            return output.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw failed("has not ended after " + timeout.toSeconds() + " s; it may be waiting for a sign-in");
        } catch (ExecutionException e) {
            throw failed("cannot be read: " + ApiFailure.words(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed("was interrupted");
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }

    private ProcessBuilder command() {
        String program = Strings.nullToEmpty(exec.getCommand());
        List<String> words = new ArrayList<>();
        // As in kubectl: a bare name is looked for on the PATH, and a path starts at the kubeconfig.
        words.add(
                program.contains("/")
                        ? kubeconfig.toAbsolutePath().resolveSibling(program).toString()
                        : program);
        words.addAll(Objects.requireNonNullElse(exec.getArgs(), List.of()));
        ProcessBuilder command = new ProcessBuilder(words);
        Stream.ofNullable(exec.getEnv())
                .flatMap(List::stream)
                .forEach(variable ->
                        command.environment().put(variable.getName(), Strings.nullToEmpty(variable.getValue())));
        command.environment().put("KUBERNETES_EXEC_INFO", request());
        return command;
    }

    private String request() {
        ObjectNode request = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", exec.getApiVersion())
                .put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", false);
        if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
            spec.putObject("cluster")
                    .put("server", cluster.getCluster().getServer())
                    .put("certificate-authority-data", cluster.getCluster().getCertificateAuthorityData());
        }
        return request.toString();
    }

    private static Future<String> read(InputStream stream) {
        FutureTask<String> text = new FutureTask<>(() -> {
            try (stream) {
                return new String(stream.readNBytes(LONGEST_OUTPUT), UTF_8);
            }
        });
        Thread reader = new Thread(text, "exec-plugin");
        reader.setDaemon(true);
        reader.start();
        return text;
    }

    private ApiFailure failed(String how) {
        return new ApiFailure(
                ApiFailure.NO_REPLY,
                LogLines.safe("the kubeconfig's credential plugin " + exec.getCommand() + " " + how));
    }
}
