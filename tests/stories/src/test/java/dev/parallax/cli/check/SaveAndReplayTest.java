package dev.parallax.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveAndReplayTest extends CommandStory {
    private final Zone zone = world.domain("example.com").a("www", "198.51.100.10");
    private Resolver resolver;
    private Path file;

    @BeforeEach
    void watchOneName() {
        resolver = publicVantage().validating(true);
        file = directory.resolve("evidence.json");
        watch("www.example.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json"})
    void aReplayGivesTheSameReportWithoutAQuery(String format) {
        world.domain("example.org").a("*", "203.0.113.9");
        clusterVantage(vpcVantage("prod", PROD), "glibc, musl", POD_SEARCH + " example.org", "options ndots:5");
        sign(world.domain("example.net").a("www", "198.51.100.11"), -1);
        clock.run();
        resolver.lookUp("new.example.com", "A");
        aws(
                zone.a("new", "198.51.100.12"),
                world.privateZone("corp.example.com", PROD).a("db", "10.0.0.5"));
        watch("www.example.net", "new.example.com", "db.corp.example.com");
        Run live = run("--format", format, "--save", file.toString());
        resolver.forgetQueries();

        Run replayed = run("--format", format, "--replay", file.toString());

        assertThat(live.out())
                .contains("dnssec-signature-expired", "negative-cache", "private-zone-only", "search-path-hijack");
        assertThat(replayed).isEqualTo(live);
        assertThat(resolver.queries()).isEmpty();
    }

    @Test
    void theFileHoldsNoSecret() throws IOException {
        zone.a("api", "127.0.0.1");
        configure("receivers: [{name: ops, type: slack, url: 'https://hooks.example.com/hush-1'}]");
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0));
            watch("{name: api.example.com, endpoint: 'http://api.example.com:" + closed.getLocalPort()
                    + "/health?token=hush-2'}");

            run("--save", file.toString());
        }

        assertThat(file).content(UTF_8).contains("api.example.com").doesNotContain("hush");
    }

    @Test
    void aFileThatWentThroughAnEditorReadsTheSame() throws IOException {
        Run live = run("--save", file.toString());
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));

        assertThat(run("--replay", file.toString())).isEqualTo(live);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "{}", "[]", "{\"findings\": [], \"results\": []}", "{\"facts\": [", "targets: []"})
    void anotherKindOfFileIsRefused(String content) {
        Run run = run("--replay", write("other.json", content).toString());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("other.json is not evidence").doesNotContain("Exception");
    }

    @Test
    void aPlaceThatCannotBeWrittenIsRefusedBeforeTheCheck() {
        Run run = run("--save", directory.resolve("absent/evidence.json").toString());

        assertThat(run.status()).isEqualTo(2);
        assertThat(resolver.queries()).isEmpty();
    }

    @Test
    void aReplayTakesNoNames() {
        run("--save", file.toString());

        Run run = run("--replay", file.toString(), "api.example.com");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("takes its names");
    }
}
