package dev.parallax.stories.causes;

import dev.parallax.simulator.cloud.AwsStandIn;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForwardingRuleOverridesZoneTest extends CloudStory {
    private static final String NAME = "db.eu.corp.example.com";
    private static final String OFFICE = "192.0.2.53";

    private final Zone inside = world.privateZone("corp.example.com").a("db.eu", "10.0.0.5");

    @BeforeEach
    void watchTheDatabase() {
        world.domain("example.com");
        account.vpc(PROD, true, true);
        watch(NAME);
    }

    private Resolver onNetwork(String network) {
        inside.attach(network);
        return vpcVantage("prod", network);
    }

    private void forwardedInAws() {
        onNetwork(PROD).forward("corp.example.com", world.resolver("office"));
        inAccount(inside);
    }

    private void forwardedInGoogle() {
        onNetwork(MAIN).forward("corp.example.com", world.resolver("office"));
        inProject(inside);
    }

    @Test
    void aRuleForTheZonesNameWins() {
        forwardedInAws();
        String rule = account.rule(PROD, "corp.example.com", OFFICE);

        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .critical()
                .confirmed()
                .scope(inside.id())
                .says("to " + OFFICE + " instead")
                .fixLists(List.of("disassociate-resolver-rule", rule, PROD));
    }

    @Test
    void staysQuietWhenTheOtherServersHaveTheName() {
        forwardedInAws();
        account.rule(PROD, "corp.example.com", OFFICE);
        world.privateZone("corp.example.com", "office").a("db.eu", "10.9.0.5");

        check().isQuiet();
    }

    @Test
    void aBroaderRuleOrAnExemptedOneIsNotBlamed() {
        forwardedInAws();
        account.rule(PROD, "example.com", OFFICE);
        check().findsOnly("unexplained", NAME);

        account.rule(PROD, "corp.example.com", OFFICE);
        account.rule(PROD, "eu.corp.example.com");
        check().findsOnly("unexplained", NAME);
    }

    @Test
    void aPartThatIsForwardedByDesignJustLacksTheName() {
        forwardedInAws();
        inside.remove("db.eu");
        world.privateZone("eu.corp.example.com", "office");
        account.rule(PROD, "eu.corp.example.com", OFFICE);

        check().findsOnly("record-missing", NAME).says("has no A record in private zone eu.corp.example.com");
    }

    @Test
    void anotherServersDenialIsNoNegativeCacheWhenTheRulesCannotBeRead() {
        Resolver office = world.resolver();
        world.domain("corp.example.com");
        onNetwork(PROD).forward("corp.example.com", office);
        inAccount(inside);
        account.refuse("ListResolverRuleAssociations", AwsStandIn.resolverError("AccessDeniedException"));

        check().cannotSee("aws/resolver")
                .findsOnly("unexplained", NAME)
                .says("route53resolver:ListResolverRuleAssociations");
    }

    @Test
    void aNarrowerForwardingZoneWinsInCloudDns() {
        forwardedInGoogle();
        project.forwardingZone("office", "eu.corp.example.com", MAIN, OFFICE);

        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .says("to " + OFFICE + " instead")
                .fixLists(List.of("gcloud dns managed-zones update office"));
    }

    @Test
    void anOutboundServerPolicyTakesEverything() {
        forwardedInGoogle();
        project.serverPolicy("to-office", MAIN, OFFICE);

        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .says("to " + OFFICE + " instead")
                .fixLists(List.of("gcloud dns policies update to-office"));
    }

    @Test
    void aRuleThatLeadsBackToTheZoneIsNotToBeRemoved() {
        inside.remove("db.eu");
        onNetwork(PROD).lookUp(NAME, "A");
        inAccount(inside.a("db.eu", "10.0.0.5"));
        account.rule(PROD, "corp.example.com", OFFICE);

        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .likely()
                .says("lead back to this zone")
                .doesNotSay("disassociate-resolver-rule");
    }

    @Test
    void aRuleIsNotToBeRemovedForAZoneThatLacksTheName() {
        forwardedInAws();
        inside.remove("db.eu");
        account.rule(PROD, "corp.example.com", OFFICE);

        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .likely()
                .says("lacks the name too")
                .doesNotSay("disassociate-resolver-rule");
    }

    @Test
    void aDelegationRuleCountsOnlyWithNsRecords() {
        forwardedInAws();
        String rule = account.delegationRule(PROD, "corp.example.com");
        check().findsOnly("unexplained", NAME);

        inside.set("eu", "NS", "ns.eu.corp.example.com");
        check().findsOnly("forwarding-rule-overrides-zone", "corp.example.com")
                .says("NS records at eu.corp.example.com, and Resolver rule " + rule);
    }
}
