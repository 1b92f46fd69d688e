package dev.parallax.collectors.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneContentsTest {
    private static final HostedZone ZONE =
            new HostedZone(HostedZone.Cloud.ROUTE_53, "Z1", Name.of("example.com"), false, List.of(), List.of());

    private final ZoneContents contents = new ZoneContents(ZONE.name());

    private void add(String owner, RecordType type, String... values) {
        contents.add(
                new Listing.RecordSet(Name.of(owner).under(ZONE.name()), type, List.of(values), null, null, false));
    }

    private Listing.Entry entry(String name) throws UnreadableApiException {
        return contents.entryFor(ZONE, Name.of(name).under(ZONE.name()));
    }

    @ParameterizedTest
    @CsvSource({
        "www, 192.0.2.1,",
        "other, 192.0.2.2,",
        "a.b.other, 192.0.2.2,",
        "shop.apps, 192.0.2.3,",
        "apps, , *.apps.example.com",
        "x.www, , www.example.com",
        "team, , db.team.example.com",
        "web.team, , db.team.example.com",
        "svc, , svc.example.com"
    })
    void matchesWildcardsAsANameServerWould(String name, String value, String blocker) throws UnreadableApiException {
        add("www", RecordType.A, "192.0.2.1");
        add("*", RecordType.A, "192.0.2.2");
        add("*.apps", RecordType.A, "192.0.2.3");
        add("db.team", RecordType.TXT, "owner");
        contents.addOwner(Name.of("svc.example.com"));

        assertThat(ReaderCalls.values(entry(name)))
                .isEqualTo(Stream.ofNullable(value).toList());
        assertThat(entry(name).wildcardBlockedBy()).isEqualTo(blocker == null ? null : Name.of(blocker));
    }

    @Test
    void givesTheHighestCutAndTheRecordsThatItHides() throws UnreadableApiException {
        add("k8s", RecordType.NS, "ns.example.net");
        add("dev.k8s", RecordType.NS, "ns.example.org");
        add("api.dev.k8s", RecordType.A, "192.0.2.1");

        assertThat(entry("api.dev.k8s").delegatedAt()).isEqualTo(Name.of("k8s.example.com"));
        assertThat(ReaderCalls.values(entry("api.dev.k8s"))).containsExactly("192.0.2.1");
        assertThat(entry("www").delegatedAt()).isNull();
    }

    @Test
    void aListingTooLargeForAMessageIsAbridgedAndSaysSo() throws UnreadableApiException {
        add("big", RecordType.A, "192.0.2.1");
        add(
                "big",
                RecordType.TXT,
                IntStream.range(0, 400).mapToObj(n -> n + "x".repeat(4000)).toArray(String[]::new));
        Task.ReadProvider task = new Task.ReadProvider("public", "aws", Name.of("big.example.com"), 0);

        Listing listing = Listings.of(task, List.of(entry("big")));

        assertThat(Json.write(listing)).hasSizeLessThan(Listings.MOST_BYTES);
        assertThat(listing.zones().get(0).records())
                .extracting(Listing.RecordSet::abridged)
                .containsExactly(false, true);
        assertThatThrownBy(() -> Listings.of(
                        task, Collections.nCopies(2_000, listing.zones().get(0))))
                .hasMessageContaining("too large to report");
    }
}
