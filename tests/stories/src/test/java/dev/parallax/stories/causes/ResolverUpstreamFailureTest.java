package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.tasks.TaskRunner;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.fact.Observation;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ResolverUpstreamFailureTest extends ResolverStory {
    @Test
    void itAnswersForItsOwnZonesAndFailsForAllOthers() {
        world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5");
        watch("{name: db.corp.example.com, from: vpc}");
        inside.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "prod")
                .critical()
                .unscoped()
                .affects("www.example.com", "api.example.com")
                .at("prod")
                .says(
                        "resolver " + inside.socket() + " is running, but cannot get answers from outside",
                        "resolver " + inside.socket() + " answers SERVFAIL");
    }

    @Test
    void aResolverThatIsBackForThePulseIsAskedAgain() {
        impatient();
        Configuration configuration = configuration();
        // The pulse's two questions come first, and then the lookup's three tries.
        inside.dropAfter(2, 3);
        List<Fact> facts = new CopyOnWriteArrayList<>();

        try (DnsClient client = new DnsClient();
                TaskRunner probe = StoryCollectors.start(client, configuration)) {
            probe.perform(
                            List.of(new Task.LookClosely(
                                    "prod", configuration.targets().get(0))),
                            facts::add)
                    .join();
        }

        assertThat(facts)
                .filteredOn(Observation.class::isInstance)
                .extracting(fact -> ((Observation) fact).outcome().status())
                .containsExactly("NOERROR");
    }

    @Test
    void staysQuietWhileItsUpstreamWorks() {
        inside.forward(".", world.resolver());

        check().isQuiet();
    }

    @Test
    void aClusterThatForwardsToItSharesTheNetworksFinding() {
        clusterVantage(inside, "glibc");
        inside.loseUpstream();

        check().findsOnly("resolver-upstream-failure", "prod").at("prod", "pods");
    }

    @Test
    void aClusterWithADeadUpstreamOfItsOwnHasItsOwnFinding() {
        Resolver dead = world.resolver();
        dead.stopReplying();
        clusterVantage(dead, "glibc");

        check().findsOnly("resolver-upstream-failure", "pods").critical().at("pods");
    }

    @Test
    void aLameZoneBesideItKeepsItsOwnNames() {
        world.domain("example.net").servers().forEach(NameServer::refuse);
        watch("www.example.net");
        inside.loseUpstream();

        check().alarmsOf("resolver-upstream-failure", "lame-delegation")
                .finds("resolver-upstream-failure", "prod")
                .affects("www.example.com", "api.example.com");
    }

    @Test
    void aBrokenRuleForOneZoneIsNoGeneralOutage() {
        Resolver office = world.resolver();
        office.fail();
        inside.forward("api.example.com", office);

        check().findsOnly("resolver-upstream-failure", "prod")
                .likely()
                .affects("api.example.com")
                .says("for some names", "forwarding rule on that zone");
    }
}
