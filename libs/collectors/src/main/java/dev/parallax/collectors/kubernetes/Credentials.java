package dev.parallax.collectors.kubernetes;

import com.google.common.net.HostAndPort;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the API server is, and who the probe is there. */
final class Credentials {
    private static final Path ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    private Credentials() {}

    /** Without a kubeconfig, those of the pod: never a kubeconfig that happens to lie in the home directory. */
    static Config read(@Nullable Path kubeconfig, @Nullable String context) {
        Config config = kubeconfig == null ? ofPod() : ofFile(kubeconfig, context);
        config.setRequestRetryBackoffLimit(0);
        // With HTTP/2, one connection that has died unnoticed would take every later request with it.
        config.setHttp2Disable(true);
        config.setUserAgent("parallax-probe");
        return config;
    }

    static ApiFailure unreadable(@Nullable Path kubeconfig, String why) {
        String source = kubeconfig == null ? "the pod's service account" : "the kubeconfig " + kubeconfig;
        return new ApiFailure(ApiFailure.NO_REPLY, source + " cannot be read: " + why);
    }

    private static Config ofFile(Path file, @Nullable String context) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw unreadable(
                    file, Files.exists(file) ? "it is not a file that the probe may read" : "there is no such file");
        }
        Config config;
        try {
            config = Config.fromKubeconfig(context, file.toFile());
        } catch (RuntimeException e) {
            // The parser's message quotes the file, which holds credentials.
            throw unreadable(file, "it is not a valid kubeconfig");
        }
        // fabric8 would fall back to the current context, which may be another cluster's.
        if (context != null
                && (config.getCurrentContext() == null
                        || !context.equals(config.getCurrentContext().getName()))) {
            throw unreadable(file, "it has no context " + context);
        }
        // fabric8 would fall back to the address that pods use.
        if (config.getCurrentContext() == null
                || (config.getMasterUrl().contains("//kubernetes.default.svc")
                        && System.getenv("KUBERNETES_SERVICE_HOST") == null)) {
            throw unreadable(file, "it has no current-context that names a cluster");
        }
        return config;
    }

    private static Config ofPod() {
        String host = System.getenv("KUBERNETES_SERVICE_HOST");
        if (host == null) {
            throw unreadable(null, "the probe does not run in a pod; set kubernetes.kubeconfig");
        }
        int port = Integer.parseInt(System.getenv().getOrDefault("KUBERNETES_SERVICE_PORT", "443"));
        Config config = Config.empty();
        config.setMasterUrl("https://" + HostAndPort.fromParts(host, port) + "/");
        config.setCaCertFile(ACCOUNT.resolve("ca.crt").toString());
        config.setOauthTokenProvider(Credentials::token);
        return config;
    }

    /** Read for each request, since the kubelet rotates it. */
    private static String token() {
        try {
            return Files.readString(ACCOUNT.resolve("token")).strip();
        } catch (IOException e) {
            throw unreadable(null, "no token is mounted at " + ACCOUNT);
        }
    }
}
