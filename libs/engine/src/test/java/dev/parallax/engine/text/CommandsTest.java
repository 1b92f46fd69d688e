package dev.parallax.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.clouds.Cloud;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.clouds.RecordCommands;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final Question WWW = new Question(Name.of("www.example.com"), RecordType.A);
    private static final HostedZone ZONE = new HostedZone(
            HostedZone.Cloud.ROUTE_53,
            "Z0A1B2C3",
            Name.of("example.com"),
            true,
            List.of(),
            List.of(new HostedZone.Network("vpc-1", "eu-west-1")));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a b",
                "it's",
                "''",
                "\"a\"",
                "a;echo b",
                "a&&echo b",
                "a|echo b",
                "$(echo a)",
                "$PWD",
                "*",
                "~",
                "#a",
                "a\\",
                "a\nb",
                "{a,b}",
                "a>&2",
                "café"
            })
    void aShellReadsEachWordBackAsItWas(String word) throws Exception {
        assertThat(readByShell(Commands.of("dig", word, "A"))).containsExactly("dig", word, "A");
    }

    @Test
    void aBacktickInANameDoesNotEndTheCommand() throws Exception {
        String command = Commands.digTrace(WWW.about(Name.of("`echo`.example.com")));

        assertThat(CharMatcher.is('`').countIn(command)).isEqualTo(2);
        assertThat(readByShell(command)).containsExactly("dig", "+trace", "\\096echo\\096.example.com", "A");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-f.example.com", "+short.example.com", "@192.0.2.1", "%a.example.com", "mx"})
    void aNameThatDigWouldMisreadIsMarkedAsTheName(String name) throws Exception {
        assertThat(readByShell(Commands.digTrace(WWW.about(Name.of(name)))))
                .containsExactly("dig", "+trace", "-q", name, "A");
    }

    @Test
    void plainWordsAreNotQuoted() {
        assertThat(Commands.dig(ServerAddress.parse("192.0.2.53"), WWW))
                .isEqualTo("`dig @192.0.2.53 www.example.com A`");
        assertThat(Commands.dig(ServerAddress.parse("[2001:db8::53]:5353"), WWW, "+tcp"))
                .isEqualTo("`dig @2001:db8::53 -p 5353 +tcp www.example.com A`");
        assertThat(Commands.digDirect(Name.of("ns1.example.net"), WWW))
                .isEqualTo("`dig @ns1.example.net +norecurse www.example.com A`");
    }

    @Test
    void aChangeBatchIsOneArgumentOfJson() throws Exception {
        JsonNode set = recordSet(RecordType.A, "192.0.2.1", "192.0.2.2");

        assertThat(set.get("Name").asText()).isEqualTo("www.example.com");
        assertThat(set.findValuesAsText("Value")).containsExactly("192.0.2.1", "192.0.2.2");
    }

    @Test
    void textIsQuotedAndSplitAsRoute53WantsIt() throws Exception {
        assertThat(recordSet(RecordType.TXT, "it's \"$PWD\"", "k".repeat(300)).findValuesAsText("Value"))
                .containsExactly("\"it's \\\"$PWD\\\"\"", '"' + "k".repeat(255) + "\" \"" + "k".repeat(45) + '"');
    }

    @Test
    void aBacktickInAValueSurvivesTheShellAndJson() throws Exception {
        assertThat(recordSet(RecordType.TXT, "a`b").findValuesAsText("Value")).containsExactly("\"a`b\"");
    }

    @Test
    void attachesInTheVpcsOwnRegion() throws Exception {
        String step = Iterables.getOnlyElement(
                Clouds.of(ZONE).attach(ZONE, "aws", new Cloud.Placement("vpc-2", "us-west-2", "aws")));

        assertThat(readByShell(step.substring(step.indexOf('`'))))
                .endsWith("--hosted-zone-id", "Z0A1B2C3", "--vpc", "VPCRegion=us-west-2,VPCId=vpc-2");
    }

    @Test
    void aRegionThatCouldNotBeReadIsNotPassedOffAsKnown() {
        Cloud.Placement unknown = new Cloud.Placement("vpc-2", null, null);
        HostedZone unused = new HostedZone(ZONE.cloud(), ZONE.id(), ZONE.name(), true, List.of(), List.of());

        assertThat(Clouds.of(ZONE).attach(ZONE, "aws", unknown).get(0)).contains("if that is in eu-west-1");
        assertThat(Clouds.of(ZONE).attach(unused, "aws", unknown))
                .singleElement()
                .asString()
                .contains("could not be read")
                .doesNotContain("`");
    }

    private static JsonNode recordSet(RecordType type, String... values) throws Exception {
        List<String> words =
                readByShell(RecordCommands.setRecord(ZONE, new Question(WWW.name(), type), List.of(values)));
        return new ObjectMapper().readTree(Iterables.getLast(words)).at("/Changes/0/ResourceRecordSet");
    }

    /** The words into which a real shell splits the command. It prints them, and does not run it. */
    private static List<String> readByShell(String command) throws IOException, InterruptedException {
        assertThat(command).startsWith("`").endsWith("`");
        Process shell = new ProcessBuilder("/bin/sh").redirectErrorStream(true).start();
        try (OutputStream script = shell.getOutputStream()) {
            script.write(("printf '%s\\0' " + command.substring(1, command.length() - 1)).getBytes(UTF_8));
        }
        String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(printed).isZero();
        return Splitter.on('\0').splitToList(printed.substring(0, printed.length() - 1));
    }
}
