package dev.parallax.collectors.aws;

import static dev.parallax.collectors.provider.ReaderCalls.assertBlind;
import static dev.parallax.collectors.provider.ReaderCalls.entry;
import static dev.parallax.collectors.provider.ReaderCalls.list;
import static dev.parallax.collectors.provider.ReaderCalls.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.collectors.provider.ApiPace;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.provider.ReaderCalls;
import dev.parallax.core.config.Provider;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.ProviderFact;
import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.simulator.cloud.AwsStandIn;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Route53Test {
    private static final String RECORDS = "ListResourceRecordSets";

    private final LargeAccount account = new LargeAccount();
    private final ProviderReader reader = reader(ReaderCalls.PATIENT);

    private ProviderReader reader(ApiRetries retries) {
        return AwsProvider.reader(
                new Provider.Aws("cloud", List.of(), List.of(), null, null, URI.create(account.endpoint())),
                true,
                new ApiPace(retries, Duration.ZERO));
    }

    @BeforeEach
    void createZone() {
        account.zone("Z9", "example.com", null);
        account.record("Z9", "www.example.com", "A", "192.0.2.1");
    }

    @AfterEach
    void close() {
        reader.close();
        account.close();
    }

    private void fill(String pattern, int records) {
        IntStream.range(0, records)
                .forEach(n -> account.record("Z9", pattern.formatted(n) + ".example.com", "A", "192.0.2.9"));
    }

    private void addZones() {
        IntStream.range(1, 500).forEach(n -> account.zone("Z1" + n, "team" + n + ".example.org", null));
    }

    private int callsFor(Runnable reading) {
        int before = account.calls().size();
        reading.run();
        return account.calls().size() - before;
    }

    @Test
    void aFaultAmong500ZonesAnd10000RecordsTakesFourCalls() {
        addZones();
        fill("host%d", 10_000);
        assertThat(values(entry(reader, "host7777.example.com"))).containsExactly("192.0.2.9");
        assertThat(account.calls("ListHostedZones")).hasSize(5);

        assertThat(callsFor(
                        () -> assertThat(entry(reader, "missing.example.com").records())
                                .isEmpty()))
                .isEqualTo(4);
    }

    @Test
    void manyNamesShareTheirPages() {
        fill("host%d", 3_000);

        List<ProviderFact> facts = ReaderCalls.all(
                reader,
                IntStream.range(0, 3_000)
                        .mapToObj(n -> ReaderCalls.listing("host" + n + ".example.com", 0))
                        .toList());

        assertThat(facts)
                .hasSize(3_000)
                .allMatch(fact -> values(((Listing) fact).zones().get(0)).equals(List.of("192.0.2.9")));
        assertThat(account.calls(RECORDS)).hasSize(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewZoneAndANewAssociationShowInTheNextReading(boolean mayListByName) {
        if (!mayListByName) {
            account.refuse("ListHostedZonesByName", AwsStandIn.error(403, "AccessDenied"));
        }
        addZones();
        assertThat(list(reader, "db.corp.example.com").zones()).hasSize(1);

        account.zone("Z8", "corp.example.com", "vpc-1");
        assertThat(list(reader, "db.corp.example.com").zones()).hasSize(2);
        account.zone("Z8", "corp.example.com", "vpc-2");

        assertThat(list(reader, "db.corp.example.com").zones().get(1).zone().networks())
                .containsExactly(new HostedZone.Network("vpc-2", "eu-west-1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ""})
    void aLargeZoneShowsWildcardsEmptyNamesAndCutsFarFromTheName(String sortSuffix) {
        account.sortSuffix = sortSuffix;
        fill("host%d", 700);
        fill("team-%d", 700);
        fill("free-%d", 700);
        fill("b%d.k8s", 700);
        account.record("Z9", "*.example.com", "A", "192.0.2.2");
        account.record("Z9", "db.team.example.com", "HTTPS", "1 .");
        account.record("Z9", "k8s.example.com", "NS", "ns.example.net.");
        account.record("Z9", "web.k8s.example.com", "A", "192.0.2.3");

        assertThat(values(entry(reader, "free.example.com"))).containsExactly("192.0.2.2");
        assertThat(entry(reader, "team.example.com").wildcardBlockedBy()).isEqualTo(Name.of("db.team.example.com"));
        assertThat(entry(reader, "web.team.example.com").records()).isEmpty();
        assertThat(entry(reader, "web.k8s.example.com").delegatedAt()).isEqualTo(Name.of("k8s.example.com"));
        assertThat(values(entry(reader, "web.k8s.example.com"))).containsExactly("192.0.2.3");
    }

    @Test
    void aNamesSetsAreCompleteAcrossPages() {
        IntStream.range(0, 350)
                .forEach(
                        n -> account.set(
                                "Z9",
                                "api.example.com",
                                "A",
                                "set" + n,
                                "<Weight>" + n
                                        + "</Weight><AliasTarget><DNSName>dualstack.Web-1.us-east-1.elb.amazonaws.com.</DNSName></AliasTarget>"));

        assertThat(entry(reader, "api.example.com").records())
                .hasSize(350)
                .doesNotHaveDuplicates()
                .allMatch(set -> Name.of("web-1.us-east-1.elb.amazonaws.com").equals(set.aliasTarget()));
    }

    @Test
    void readsOctalEscapesAndLocations() {
        account.record("Z9", "note.example.com", "TXT", "\"caf\\303\\251\" \" au lait\"");
        account.set("Z9", "geo.example.com", "A", "de", "<GeoLocation><CountryCode>DE</CountryCode></GeoLocation>");
        account.set("Z9", "geo.example.com", "A", "rest", "<GeoLocation><CountryCode>*</CountryCode></GeoLocation>");

        assertThat(values(entry(reader, "note.example.com"))).containsExactly("café au lait");
        assertThat(entry(reader, "geo.example.com").records())
                .extracting(Listing.RecordSet::routing)
                .containsExactly(
                        new Listing.Routing("location DE, set de", true),
                        new Listing.Routing("default location, set rest", false));
    }

    @Test
    void throttlingIsWaitedOut() {
        account.refuse(RECORDS, 0, 2, AwsStandIn.error(400, "Throttling"));

        assertThat(values(entry(reader, "www.example.com"))).containsExactly("192.0.2.1");
        assertThat(account.calls(RECORDS)).hasSize(3);
    }

    @Test
    void lastingThrottlingIsABlindSpotThatCostsFourCallsForAllNames() {
        account.refuse(RECORDS, AwsStandIn.error(400, "Throttling"));

        ReaderCalls.all(
                        reader,
                        List.of(ReaderCalls.listing("a.example.com", 0), ReaderCalls.listing("b.example.com", 0)))
                .forEach(fact -> assertBlind((Listing) fact, "route53:ListResourceRecordSets is throttled"));
        assertThat(account.calls(RECORDS)).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ListHostedZones", "GetHostedZone", RECORDS})
    void aDenialNamesThePermissionAndIsNotRemembered(String action) {
        account.refuse(action, AwsStandIn.error(403, "AccessDenied"));
        assertBlind(list(reader, "www.example.com"), "lacks route53:" + action);
        assertThat(account.calls(action)).hasSize(1);

        account.recover();
        assertThat(values(entry(reader, "www.example.com"))).containsExactly("192.0.2.1");
    }

    @Test
    void aListingThatBreaksOffIsNoShortOne() {
        addZones();
        account.refuse("ListHostedZones", 2, 99, AwsStandIn.error(503, "ServiceUnavailable"));

        assertBlind(list(reader, "www.example.com"), "ServiceUnavailable");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<html><body>Sign in</body></html>",
                "<R><IsTruncated>true</IsTruncated></R>",
                "<R><ResourceRecordSets>"
            })
    void aReplyThatIsNoListingIsNoEmptyZone(String body) {
        account.refuse(RECORDS, new ApiStandIn.Response(200, body));

        assertBlind(list(reader, "www.example.com"), "route53:" + RECORDS);
    }

    @Test
    void noReplyIsABlindSpot() {
        account.ignore("ListHostedZones");
        try (ProviderReader impatient = reader(ReaderCalls.IMPATIENT)) {
            assertBlind(list(impatient, "www.example.com"), "route53:ListHostedZones got no answer");
        }
    }

    @Test
    void aZoneThatIsDeletedMeanwhileIsAbsent() {
        account.refuse(RECORDS, AwsStandIn.error(404, "NoSuchHostedZone"));

        assertThat(list(reader, "www.example.com"))
                .isEqualTo(new Listing("cloud", Name.of("www.example.com"), List.of(), null));
    }

    @Test
    void twoProvidersOfOneAccountMakeTwoCallsASecondBetweenThemRetriesIncluded() {
        account.refuse("ListHostedZones", 0, 1, AwsStandIn.error(400, "Throttling"));
        try (AwsStandIn front = new AwsStandIn(account.endpoint());
                ProviderReader plain = paced(front, null);
                ProviderReader byRole = paced(front, "arn:aws:iam::123456789012:role/parallax")) {
            Stream.of(plain, byRole)
                    .map(one -> one.perform(
                            List.of(ReaderCalls.listing("www.example.com", 0)),
                            fact -> assertThat(fact.failure()).isNull()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        long[] times =
                account.calls().stream().mapToLong(ApiStandIn.Seen::at).sorted().toArray();
        assertThat(times).hasSize(7);
        assertThat(IntStream.range(2, times.length).mapToObj(i -> Duration.ofNanos(times[i] - times[i - 2])))
                .allMatch(gap -> gap.compareTo(Duration.ofSeconds(1)) >= 0);
    }

    private static ProviderReader paced(AwsStandIn front, String role) {
        return AwsProvider.reader(
                new Provider.Aws("cloud", List.of(), List.of(), null, role, URI.create(front.endpoint())),
                false,
                new ApiPace(ReaderCalls.PATIENT, ApiPace.STANDARD.quotaWindow()));
    }
}
