package dev.parallax.stories.causes;

import dev.parallax.simulator.dns.Resolver;
import org.junit.jupiter.api.Test;

class DnsServiceRoutingBrokenTest extends NodeStory {
    private static final String CAUSE = "dns-service-routing-broken";

    @Test
    void theServicesAddressIsDeadOnOneNode() {
        lookWithAgents();
        impatient();
        batch2.drop(service);

        check().findsOnly(CAUSE, "pods")
                .critical()
                .confirmed()
                .says(
                        service.socket() + " leads nowhere on node batch-2",
                        "delete pod -l k8s-app=kube-proxy --field-selector spec.nodeName=batch-2`");
    }

    @Test
    void oneNodeStillSendsToAReplicaThatHasGone() {
        lookWithAgents();
        impatient();
        batch2.route(service, proxyTo(replicas.get(0), replicas.get(1), cluster.nowhere()));

        check().findsOnly(CAUSE, "pods").warning().says("loses queries on node batch-2", "conntrack");
    }

    @Test
    void onEveryNodeItExplainsTheProbesOwnTimeouts() {
        lookWithAgents();
        impatient();
        service.spreadOver(cluster.nowhere());

        check().findsOnly(CAUSE, "pods").critical().says("on all 4 nodes").doesNotSay("cordon", "delete pod");
    }

    @Test
    void withoutAgentsTheProbeSpeaksForItsOwnNode() {
        lookWithoutAgents();
        impatient();
        service.spreadOver(cluster.nowhere());

        check().findsOnly(CAUSE, "pods")
                .critical()
                .likely()
                .says("on the probe's node", "A machine outside the cluster");
    }

    @Test
    void aNodeThatLosesQueriesToTheReplicasTooHasAnotherFault() {
        lookWithAgents();
        impatient();
        batch2.route(service, proxyTo(replicas.get(0), cluster.nowhere()));
        replicas.forEach(replica -> batch2.route(replica, proxyTo(replica, cluster.nowhere())));

        check().findsOnly("node-cannot-reach-dns", "pods").warning().says("cannot reliably reach");
    }

    @Test
    void soHasOneWhoseConnectionsToTheServiceAloneAreAmongItsLosses() {
        lookWithAgents();
        impatient();
        Resolver noTcp = proxyTo(replicas.get(0));
        noTcp.blockTcp();
        batch2.route(service, noTcp);
        for (var replica : replicas) {
            Resolver lossy = proxyTo(replica);
            lossy.dropEvery(2);
            batch2.route(replica, lossy);
        }

        check().findsOnly("node-cannot-reach-dns", "pods");
    }

    @Test
    void aFewLostQueriesAreNoFault() {
        lookWithAgents();
        service.dropEvery(25);

        check().alarmsOf();
    }

    @Test
    void aDeadServiceThatTheCachesDoNotNeedPagesNobody() {
        lookThroughCaches(CACHE_COREFILE);
        impatient();
        batch2.drop(service);

        check().findsOnly(CAUSE, "pods").info();
    }
}
