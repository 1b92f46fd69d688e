package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.simulator.dns.Zone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeveralFaultsTest extends Story {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");

    @BeforeEach
    void lookFromBothSides() {
        publicVantage();
        vpcVantage("prod", PROD);
    }

    @Test
    void unrelatedFaultsEachGetTheirFindingAndTheirNames() {
        Zone moved = world.zone("example.net").a("www", "198.51.100.11");
        world.delegate("example.net", strangers());
        aws(zone, moved, world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5"));
        watch("www.example.com", "www.example.net", "db.corp.example.com");

        CheckOutcome checked = check().alarmsOf("registrar-ns-mismatch", "private-zone-only");
        checked.finds("registrar-ns-mismatch", "example.net")
                .affects("www.example.net")
                .at("public", "prod");
        checked.finds("private-zone-only", "corp.example.com")
                .affects("db.corp.example.com")
                .at("public");
    }

    @Test
    void oneNameFailsForOneReasonOutsideAndAnotherInside() {
        Zone inside = world.privateZone("example.com", PROD).a("www", "10.9.9.9");
        aws(zone, inside);
        world.delegate("example.com", strangers());
        watch("{name: www.example.com, from: public}", "{name: www.example.com, from: vpc, expect: 10.0.0.0/16}");

        CheckOutcome checked = check().alarmsOf("registrar-ns-mismatch", "unexpected-answer");
        checked.finds("registrar-ns-mismatch", "example.com").at("public");
        checked.finds("unexpected-answer", "www.example.com").scope(inside.id()).at("prod");
    }

    @Test
    void aBrokenPublicDelegationDoesNotExplainAMissingPrivateRecord() {
        aws(zone, world.privateZone("corp.example.com", PROD));
        world.delegate("example.com", strangers());
        watch("www.example.com", "{name: db.corp.example.com, from: vpc}");

        check().alarmsOf("registrar-ns-mismatch", "record-missing")
                .finds("registrar-ns-mismatch", "example.com")
                .affects("www.example.com");
    }

    @Test
    void hundredsOfNamesUnderOneFaultAreOneFinding() {
        IntStream.range(0, 200).forEach(i -> watch("host-" + i + ".example.com"));
        aws(zone.a("*", "198.51.100.1"));
        world.delegate("example.com", strangers());

        assertThat(check().findsOnly("registrar-ns-mismatch", "example.com")
                        .finding()
                        .names())
                .hasSize(200);
    }
}
