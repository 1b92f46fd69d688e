package dev.parallax.stories.causes;

import static dev.parallax.simulator.cloud.KubernetesObject.externalDns;
import static dev.parallax.simulator.cloud.KubernetesObject.ingress;

import dev.parallax.simulator.cloud.KubernetesStandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import dev.parallax.stories.incidents.MonitoredStory;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;

/** A story with a cluster "pods", whose Ingress has moved from an old load balancer to a new one. */
public abstract class ClusterStory extends MonitoredStory {
    protected static final String CONTROLLER = "kube-system/external-dns";
    protected static final String SHOP = "shop.example.com";
    protected static final String OLD = "old.lb.example.net";
    protected static final String NEW = "new.lb.example.net";
    protected static final String COREFILE = """
            .:53 {
                kubernetes cluster.local in-addr.arpa ip6.arpa
                forward . /etc/resolv.conf
            }
            """;

    protected final KubernetesStandIn kube = KubernetesStandIn.start().clusterDns(COREFILE, null, null);
    protected final Zone zone = world.domain("example.com");
    protected final Zone balancers =
            world.domain("example.net").a("old.lb", "198.51.100.20").a("new.lb", "198.51.100.30");
    protected final Zone services = world.privateZone("cluster.local", PROD).a("api.shop.svc", "10.96.0.7");
    protected Resolver outside;
    protected Resolver coreDns;

    /** Adds a public vantage and the cluster's. */
    protected void lookFromTheCluster(boolean discover) {
        lookFromTheCluster(discover, POD_SEARCH);
    }

    protected void lookFromTheCluster(boolean discover, String search) {
        outside = publicVantage().caching(false);
        coreDns = world.resolver(PROD).caching(false);
        Path resolvConf = write("resolv.conf", search + "\noptions ndots:5\n");
        vantage(
                "name: pods, kind: cluster, network: %s, resolv-conf: '%s', kubernetes: {kubeconfig: '%s', discover: %s}"
                        .formatted(PROD, resolvConf, kube.kubeconfig(directory), discover),
                coreDns);
    }

    /** The Ingress web/shop wants the shop to lead to the new load balancer, and the shop is watched. */
    protected void watchTheShop() {
        lookFromTheCluster(false);
        kube.put(ingress("web/shop", SHOP, NEW));
        watch(SHOP);
    }

    protected void ownedBy(String label, String owner) {
        zone.set(label, "TXT", "\"heritage=external-dns,external-dns/owner=" + owner + "\"");
    }

    /** The stand-in has no kubelets, so a controller's log is a blind spot unless the story gives one. */
    protected void runController(String... arguments) {
        kube.run(externalDns(CONTROLLER, arguments), null);
        kube.log(CONTROLLER + "-0", "level=info msg=\"All records are already up to date\"\n");
    }

    @AfterEach
    void endCluster() {
        kube.close();
    }

    /** Runs external-dns of that release, with those fields of JSON beside its container's name and image. */
    protected void runRelease(String release, String fields) {
        kube.run(
                externalDns(CONTROLLER)
                        .json(
                                "/spec/template/spec/containers",
                                "[{name: 'external-dns', image: 'registry.k8s.io/external-dns/external-dns:%s', %s}]"
                                        .formatted(release, fields)),
                null);
        kube.log(CONTROLLER + "-0", "level=info msg=\"All records are already up to date\"\n");
    }
}
