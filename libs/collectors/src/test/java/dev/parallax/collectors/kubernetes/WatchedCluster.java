package dev.parallax.collectors.kubernetes;

import static dev.parallax.testing.Waiting.patiently;

import com.google.common.collect.Iterables;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Claims;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.ServiceLookup;
import dev.parallax.core.json.Json;
import dev.parallax.simulator.cloud.KubernetesStandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A stand-in, and the collector that starts on it at the first question. */
final class WatchedCluster implements AfterEachCallback {
    final KubernetesStandIn api = KubernetesStandIn.start();
    private final AtomicReference<ClusterState> announced = new AtomicReference<>();
    private Cluster cluster;

    void start(Path kubeconfig) {
        cluster = new Cluster("prod", new VantageSettings.Kubernetes(kubeconfig, true), Duration.ofSeconds(20));
        cluster.onChange(fact -> announced.set((ClusterState) fact));
    }

    List<Fact> perform(List<Task> tasks) {
        List<Fact> facts = new CopyOnWriteArrayList<>();
        cluster.perform(tasks, facts::add).orTimeout(30, TimeUnit.SECONDS).join();
        // As they reach diagnosis.
        return facts.stream()
                .map(fact -> Json.read(Json.write(fact), Fact.class))
                .toList();
    }

    ClusterState read() {
        return (ClusterState) Iterables.getOnlyElement(perform(List.of(new Task.ReadCluster("prod"))));
    }

    ServiceLookup service(String namespace, String name) {
        return (ServiceLookup)
                Iterables.getOnlyElement(perform(List.of(new Task.ReadService("prod", namespace, name))));
    }

    List<Claim> claims() {
        return perform(IntStream.range(0, Claims.BUCKETS)
                        .<Task>mapToObj(bucket -> new Task.ListClaims("prod", bucket))
                        .toList())
                .stream()
                .flatMap(fact -> ((Claims) fact).claims().stream())
                .toList();
    }

    /** Each as "name type targets". */
    List<String> desiredRecords() {
        return claims().stream()
                .map(claim -> claim.name() + " " + claim.type() + " " + claim.targets())
                .toList();
    }

    /** Waits, without asking, for such a state to be announced. */
    ClusterState announces(Predicate<ClusterState> wanted) {
        return patiently()
                .pollInterval(Duration.ofMillis(20))
                .until(announced::get, state -> state != null && wanted.test(state));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (cluster != null) {
            cluster.close();
        }
        api.close();
    }
}
