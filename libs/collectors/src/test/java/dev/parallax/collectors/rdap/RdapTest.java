package dev.parallax.collectors.rdap;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.provider.ReaderCalls;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Registration;
import dev.parallax.core.json.Json;
import dev.parallax.simulator.cloud.ApiStandIn;
import dev.parallax.testing.cloud.RdapStandIn;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RdapTest {
    private static final Instant REGISTERED = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant EXPIRES = Instant.parse("2030-01-01T00:00:00Z");
    private static final String DOMAIN = "example.com";
    private static final String SERVER = "ns.example.net";

    private final RdapStandIn registry = new RdapStandIn();
    private volatile Instant now = Instant.parse("2026-03-01T12:00:00Z");
    private ProviderReader reader = reader(ReaderCalls.PATIENT);

    private ProviderReader reader(ApiRetries retries) {
        InstantSource clock = () -> now;
        return new ProviderReader(() -> {})
                .serving(
                        Task.ReadRegistration.class,
                        new Rdap(
                                new RdapClient(null, URI.create(registry.endpoint() + "/dns.json"), retries, clock),
                                clock));
    }

    @BeforeEach
    void register() {
        registry.register(DOMAIN, REGISTERED, EXPIRES, "active");
    }

    @AfterEach
    void close() {
        reader.close();
        registry.close();
    }

    private Registration ask(String domain, String server, boolean inTrouble) {
        return ReaderCalls.one(
                reader,
                new Task.ReadRegistration("public", "rdap", Name.of(domain), List.of(Name.of(server)), inTrouble),
                Registration.class);
    }

    private Registration ask() {
        return ask(DOMAIN, SERVER, false);
    }

    private void pass(Duration time) {
        now = now.plus(time);
    }

    @Test
    void findsTheRegistryThroughTheBootstrapFileWhichItReadsOnce() {
        assertThat(ask().entry())
                .isEqualTo(new Registration.Entry(List.of("active"), REGISTERED, EXPIRES, "Example Registrar"));
        assertThat(ask("unknown-example.com", SERVER, false))
                .matches(fact -> fact.entry() == null && fact.failure() == null);
        assertThat(ask("example.org", SERVER, false).failure()).contains("no RDAP service for org");
        assertThat(registry.calls("dns.json")).hasSize(1);
    }

    @Test
    void followsARedirectAndReadsLooseForms() {
        registry.refuse(DOMAIN, new ApiStandIn.Response(302, "", Map.of("Location", registry.endpoint() + "/moved")));
        registry.refuse("moved", new ApiStandIn.Response(200, """
                {"status": ["clientHold"], "events": [{"eventAction": "registration", "eventDate": "unknown"},
                 {"eventAction": "expiration", "eventDate": "0001-01-01T00:00:00Z"},
                 {"eventAction": "registrar expiration", "eventDate": "2030-01-01T02:00:00+0200"}]}"""));

        assertThat(ask().entry()).isEqualTo(new Registration.Entry(List.of("client hold"), null, EXPIRES, null));
    }

    @Test
    void aSoundDomainIsAskedForTwiceADay() {
        for (int hour = 0; hour < 24; hour++) {
            assertThat(ask().failure()).isNull();
            pass(Duration.ofHours(1));
        }

        assertThat(registry.calls(DOMAIN)).hasSize(2);
    }

    @Test
    void aChangedDelegationIsNeverAnsweredFromTheCache() {
        ask();
        registry.register(DOMAIN, REGISTERED, EXPIRES, "server hold");

        assertThat(ask(DOMAIN, "parking.example.net", false).entry().statuses()).containsExactly("server hold");
    }

    @Test
    void aDomainInTroubleIsAskedForAtGrowingIntervals() {
        for (int i = 0; i < 4 * 60; i++) {
            ask(DOMAIN, SERVER, true);
            pass(Duration.ofSeconds(15));
        }

        assertThat(registry.calls(DOMAIN)).hasSize(7);
    }

    @Test
    void aFlappingDelegationEndsInABlindSpotRatherThanAFlood() {
        IntStream.range(0, 50).forEach(n -> ask(DOMAIN, "ns" + n % 2 + ".example.net", true));

        assertThat(ask().failure()).contains("changes more often");
        assertThat(registry.calls(DOMAIN)).hasSize(Rdap.MOST_PER_HOUR);
    }

    @Test
    void aThrottlingRegistryIsLeftAloneForAsLongAsItAsks() {
        registry.refuse(DOMAIN, 0, 1, new ApiStandIn.Response(429, "", Map.of("Retry-After", "600")));
        assertThat(ask().failure()).contains("throttling");
        pass(Duration.ofMinutes(9));
        assertThat(ask("other-example.com", SERVER, true).failure()).contains("throttling");
        assertThat(registry.calls("other-example.com")).isEmpty();

        pass(Duration.ofMinutes(2));
        assertThat(ask().entry()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({"403, no, HTTP 403", "503, no, HTTP 503", "200, <html>, not JSON", "200, {}, describes no domain"})
    void anUnusableReplyIsABlindSpot(int status, String body, String reason) {
        registry.refuse(DOMAIN, new ApiStandIn.Response(status, body));

        assertThat(ask().failure()).contains(reason);
    }

    @Test
    void noReplyIsABlindSpot() {
        registry.ignore("dns.json");
        reader = reader(ReaderCalls.IMPATIENT);

        assertThat(ask().failure()).contains("did not answer in time");
    }

    @Test
    void asksTheRegistrarOnlyAroundAnExpiry() {
        registry.paidUntil(DOMAIN, EXPIRES);
        assertThat(ask().entry().registrarExpiresAt()).isNull();
        assertThat(registry.calls("registrar/domain/" + DOMAIN)).isEmpty();

        now = EXPIRES.minus(Duration.ofDays(20));
        assertThat(ask().entry().registrarExpiresAt()).isEqualTo(EXPIRES);
    }

    @Test
    void aRegistrarThatFailsLeavesTheRegistrysDate() {
        now = EXPIRES.minus(Duration.ofDays(20));
        registry.paidUntil(DOMAIN, EXPIRES);
        registry.refuse("registrar/domain/" + DOMAIN, new ApiStandIn.Response(403, ""));

        assertThat(ask().entry())
                .isEqualTo(new Registration.Entry(List.of("active"), REGISTERED, EXPIRES, "Example Registrar"));
    }

    @Test
    void aLinkIsNotFollowedFromTlsToPlainText() {
        String record =
                "{\"links\": [{\"rel\": \"related\", \"href\": \"%s://registrar.example/domain/example.com\"}]}";
        URI secure = URI.create("https://registry.example/domain/example.com");

        assertThat(RdapText.registrarRecord(Json.read(record.formatted("http"), JsonNode.class), secure))
                .isEmpty();
        assertThat(RdapText.registrarRecord(Json.read(record.formatted("https"), JsonNode.class), secure))
                .isPresent();
    }
}
