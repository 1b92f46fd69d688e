package dev.parallax.engine.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.LoadBalancer;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecordCommandsTest {
    private static final Name APEX = Name.of("example.com");
    private static final Name WWW = Name.of("www.example.com");
    private static final Question ADDRESS = new Question(WWW, RecordType.A);
    private static final String BALANCER = "web-1.us-east-1.elb.amazonaws.com";
    private static final HostedZone PUBLIC =
            new HostedZone(HostedZone.Cloud.ROUTE_53, "ZPUBLIC", APEX, false, List.of(), List.of());
    private static final HostedZone PRIVATE =
            new HostedZone(HostedZone.Cloud.ROUTE_53, "ZPRIVATE", APEX, true, List.of(), List.of());

    @Test
    void anAliasIsCopiedWithAllItsSettings() {
        assertThat(copyAlias(WWW, "dualstack." + BALANCER).orElseThrow())
                .contains(
                        "--hosted-zone-id ZPRIVATE",
                        "\"AliasTarget\":{\"HostedZoneId\":\"ZTARGET\",\"DNSName\":\"dualstack." + BALANCER
                                + "\",\"EvaluateTargetHealth\":true}")
                .doesNotContain("TTL");
    }

    @Test
    void aPrivateZoneGetsACnameOfADistributionExceptAtItsApex() {
        assertThat(copyAlias(WWW, "d111.cloudfront.net").orElseThrow())
                .contains("\"Type\":\"CNAME\"", "d111.cloudfront.net");
        assertThat(copyAlias(APEX, "d111.cloudfront.net")).isEmpty();
    }

    @Test
    void anAliasOfARecordInItsOwnZoneIsNotCopied() {
        assertThat(copyAlias(WWW, "app.example.com")).isEmpty();
    }

    @Test
    void anAliasOfALoadBalancerNeedsItsHostedZone() {
        LoadBalancer.Listed known = new LoadBalancer.Listed("web", "application", null, null, null, "ZTARGET");
        LoadBalancer.Listed unknown = new LoadBalancer.Listed("web", "application", null, null, null);

        assertThat(RecordCommands.setAlias(PUBLIC, ADDRESS, Name.of(BALANCER), known)
                        .orElseThrow())
                .contains("\"HostedZoneId\":\"ZTARGET\"");
        assertThat(RecordCommands.setAlias(PUBLIC, ADDRESS, Name.of(BALANCER), unknown))
                .isEmpty();
    }

    @Test
    void noCommandWritesToAnotherServicesZone() {
        HostedZone namespace = new HostedZone(
                HostedZone.Cloud.ROUTE_53,
                "ZMAP",
                APEX,
                true,
                List.of(),
                List.of(),
                null,
                null,
                null,
                new HostedZone.Owner("servicediscovery.amazonaws.com", "ns-1"));

        assertThat(RecordCommands.setRecord(namespace, ADDRESS, List.of("192.0.2.1")))
                .isEqualTo("only AWS Cloud Map can change that zone's records, so do it there (ns-1).");
    }

    private static Optional<String> copyAlias(Name owner, String target) {
        Listing.AliasSettings settings = new Listing.AliasSettings(Name.of(target), "ZTARGET", true);
        return RecordCommands.copy(
                new Listing.RecordSet(owner, RecordType.A, List.of(), settings.target(), null, false, settings),
                PUBLIC,
                PRIVATE,
                owner);
    }
}
