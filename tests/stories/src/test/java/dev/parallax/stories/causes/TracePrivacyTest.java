package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Private names stay private, and no vantage is asked for a name that is not expected there. */
class TracePrivacyTest extends Story {
    private final Zone outside = world.domain("example.com").a("www", "198.51.100.10");
    private final Zone inside = world.privateZone("corp.example.com", PROD).a("secret", "10.0.0.5");
    private Resolver publicResolver;
    private Resolver prod;

    @BeforeEach
    void watchAPrivateName() {
        publicResolver = publicVantage();
        prod = vpcVantage("prod", PROD);
        watch("www.example.com", "{name: secret.corp.example.com, from: prod}");
    }

    @AfterEach
    void nothingLeaked() {
        assertThat(publicResolver.queries())
                .isNotEmpty()
                .noneMatch(query -> query.name().contains("secret"));
        assertThat(namesSeenByNameServers()).isNotEmpty().noneMatch(name -> name.contains("secret"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whileItWorks(boolean listed) {
        list(listed);

        check().isQuiet();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whenItIsMissing(boolean listed) {
        list(listed);
        inside.remove("secret");

        check().findsOnly("record-missing", "secret.corp.example.com");
    }

    @Test
    void whenTheProviderIsDenied() {
        aws(outside, inside.remove("secret")).denyAccess(true);

        check().findsOnly("record-missing", "secret.corp.example.com");
    }

    @Test
    void whenItsResolverIsDown() {
        prod.stopReplying();
        impatient();

        check().findsOnly("resolver-unreachable", "prod");
    }

    @Test
    void whenItsResolverRefuses() {
        prod.refuse();

        check().findsOnly("resolver-refuses", "prod");
    }

    @Test
    void whenTheServerThatItIsForwardedToIsDown() {
        Resolver onPremises = world.resolver(PROD);
        prod.forward("corp.example.com", onPremises);
        onPremises.stopReplying();

        assertThat(check().report().findings())
                .singleElement()
                .satisfies(finding -> new FindingAssert(finding)
                        .critical()
                        .affects("secret.corp.example.com")
                        .at("prod"));
    }

    @Test
    void whenItIsInAPrivateTwinOfThePublicZone() {
        world.privateZone("example.com", PROD).a("www", "10.0.0.1").a("secret", "10.0.0.2");
        watch("{name: secret.example.com, from: prod}");

        check().isQuiet();
    }

    @Test
    void whenItLeadsToAPublicNameThatIsMissing() {
        inside.remove("secret").cname("secret", "gone.example.com");

        check().findsOnly("dangling-alias", "gone.example.com");
    }

    @Test
    void whenItsSuffixIsInternal() {
        world.privateZone("prod.internal", PROD);
        watch("secret.prod.internal");

        check().findsOnly("record-missing", "secret.prod.internal");
    }

    @Test
    void andAnotherNetworkIsNeverAsked() {
        Resolver staging = vpcVantage("staging", STAGING);
        inside.remove("secret");

        check().findsOnly("record-missing", "secret.corp.example.com").at("prod");
        assertThat(staging.queries())
                .isNotEmpty()
                .noneMatch(query -> query.name().contains("secret"));
    }

    private void list(boolean listed) {
        if (listed) {
            aws(outside, inside);
        }
    }
}
