package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.watch.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurposeTest {
    private static final Sample FLEET = Sample.of("""
            vantages:
              - {name: inside, kind: vpc, resolvers: "${INSIDE}"}
              - {name: outside, kind: public, resolvers: "${OUTSIDE}"}
            targets: ["${HOST}"]
            providers:
              - {type: cloud-dns, project: p, access-token: "${TOKEN}"}
              - {type: aws, read-by: inside}
            receivers: {name: ops, type: slack, url: "${SLACK}"}
            """);

    @Test
    void aProbeNeedsOnlyItsOwnVantageAndProviders() {
        Configuration read = FLEET.readFor(Purpose.probe(List.of("inside")))
                .with("INSIDE", "10.0.0.2")
                .read();

        assertThat(read.vantages()).extracting(VantageSettings::name).containsExactly("inside");
        assertThat(read.providers()).extracting(Provider::name).containsExactly("aws");
        assertThat(FLEET.readFor(Purpose.probe(List.of("outside"))).errors())
                .contains("OUTSIDE", "TOKEN")
                .hasLineCount(2);
        assertThat(FLEET.readFor(Purpose.probe(List.of())).errors())
                .contains("INSIDE", "OUTSIDE", "TOKEN")
                .hasLineCount(3);
    }

    @Test
    void diagnosisKnowsVantagesAndProvidersWithoutTheirVariables() {
        Configuration read =
                FLEET.readFor(Purpose.DIAGNOSIS).with("HOST", "a.example").read();

        assertThat(read.targets()).extracting(Target::id).containsExactly("a.example A");
        assertThat(read.vantages()).hasSize(2);
        assertThat(read.providers())
                .extracting(Provider::readBy)
                .containsExactly(List.of("outside"), List.of("inside"));
    }

    @Test
    void onlyThoseWhoAlertNeedTheReceiversVariables() {
        assertThat(FLEET.readFor(Purpose.NOTIFIER).errors())
                .contains("SLACK is not set")
                .hasLineCount(1);
        assertThat(FLEET.readFor(Purpose.NOTIFIER).with("SLACK", " ").errors()).contains("SLACK is empty");
        assertThat(FLEET.readFor(Purpose.UP).errors()).contains("SLACK").hasLineCount(5);
        assertThat(FLEET.readFor(Purpose.CHECK).errors())
                .doesNotContain("SLACK")
                .hasLineCount(4);
    }

    @Test
    void aProbeMustFindItsVantage() {
        assertThat(FLEET.readFor(Purpose.probe(List.of("staging"))).errors()).contains("'staging'", "inside, outside");
        assertThat(Sample.of("").readFor(Purpose.probe(List.of("local"))).read())
                .isEqualTo(Configuration.EMPTY);
    }

    @Test
    void anUnlistedVantageIsAnErrorOnlyWhereNoProbeCanJoin() {
        Sample sample = Sample.of("""
                vantages: {name: prod, kind: vpc, resolvers: 10.0.0.2}
                targets: {name: a.example, from: [vpc, prdo]}
                providers: {type: aws, read-by: staging}
                """);

        assertThat(sample.readFor(Purpose.CHECK).errors())
                .contains(":2: targets.from:", "did you mean 'prod'?", ":3: providers.read-by:");
        assertThat(sample.readFor(Purpose.UP).errors()).hasLineCount(2);
        assertThat(sample.warnings()).hasSize(2).allMatch(warning -> warning.contains(": warning: "));
        assertThat(sample.readFor(Purpose.DIAGNOSIS).warnings()).isEmpty();
    }

    @Test
    void warnsOfANameThatNoVantageWouldLookUp() {
        assertThat(Sample.of("vantages: {name: public}\ntargets: [db.internal, a.example]")
                        .warnings())
                .singleElement()
                .asString()
                .contains("db.internal");
        assertThat(Sample.of("targets: db.internal").warnings()).isEmpty();
    }

    @Test
    void withoutAPublicVantageTheFirstReadsProviders() {
        assertThat(Sample.of("vantages: [{name: vpc}, {name: cluster}]\nproviders: {type: aws}")
                        .read()
                        .providers()
                        .get(0)
                        .readBy())
                .containsExactly("vpc");
    }

    @Test
    void aBadResolvConfStopsOnlyThoseWhoWouldUseIt(@TempDir Path folder) throws IOException {
        Path bad = Files.writeString(folder.resolve("resolv.conf"), "nameserver 192.0.2.1\nnameserver 192.168.1.333");
        Sample sample = Sample.of("vantages:\n- name: public\n- {name: vpc, resolv-conf: '" + bad + "'}");

        for (Purpose purpose : List.of(Purpose.CHECK, Purpose.UP, Purpose.probe(List.of("vpc")))) {
            assertThat(sample.readFor(purpose).errors())
                    .startsWith("p.yaml:3: vantages.resolv-conf: " + bad + ":2: nameserver:");
        }
        assertThat(sample.warnings()).hasSize(1);
        assertThat(sample.readFor(Purpose.probe(List.of("public"))).warnings()).isEmpty();
        assertThat(sample.readFor(Purpose.DIAGNOSIS).warnings()).isEmpty();
    }
}
