package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** The schema is written by hand, for its descriptions. This holds it to the parser. */
class ConfigurationSchemaTest {
    private static final Path ROOT = Path.of(System.getProperty("parallax.root"));

    /** For each of the schema's mappings, a file with an unknown key there, to which the parser lists those it knows. */
    private static final Map<String, String> UNKNOWN_KEYS = Map.ofEntries(
            Map.entry("defaults", "defaults: {qqq: 1}"),
            Map.entry("vantage", "vantages: {name: vpc, qqq: 1}"),
            Map.entry("kubernetes", "vantages: {name: vpc, kubernetes: {qqq: 1}}"),
            Map.entry("target", "targets: {name: example.com, qqq: 1}"),
            Map.entry("zone", "zones: {qqq: 1}"),
            Map.entry("aws", "providers: {type: aws, qqq: 1}"),
            Map.entry("cloud-dns", "providers: {type: cloud-dns, qqq: 1}"),
            Map.entry("rdap", "providers: {type: rdap, qqq: 1}"),
            Map.entry("dns", "dns: {qqq: 1}"),
            Map.entry("diagnosis", "diagnosis: {qqq: 1}"),
            Map.entry("slack", "receivers: {type: slack, token: t, qqq: 1}"),
            Map.entry("webhook", "receivers: {type: webhook, qqq: 1}"),
            Map.entry("pagerduty", "receivers: {type: pagerduty, qqq: 1}"),
            Map.entry("alertmanager", "receivers: {type: alertmanager, qqq: 1}"),
            Map.entry("route", "routes: {qqq: 1}"),
            Map.entry("match", "routes: {match: {qqq: 1}}"),
            Map.entry("alerts", "alerts: {qqq: 1}"));

    private static JsonNode document;
    private static JsonSchema schema;

    @BeforeAll
    static void load() throws IOException {
        document = Json.read(Files.readString(ROOT.resolve("docs/schemas/configuration.schema.json")), JsonNode.class);
        schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(document);
    }

    @Test
    void hasTheParsersKeys() {
        assertThat(keys(document)).containsExactlyInAnyOrderElementsOf(accepted("qqq: 1"));
        assertThat(document.path("definitions").properties())
                .filteredOn(definition ->
                        definition.getValue().path("additionalProperties").isBoolean())
                .extracting(Map.Entry::getKey)
                .containsExactlyInAnyOrderElementsOf(UNKNOWN_KEYS.keySet());
        UNKNOWN_KEYS.forEach((definition, yaml) -> assertThat(keys(document.at("/definitions/" + definition)))
                .as("the keys of %s in configuration.schema.json", definition)
                .containsExactlyInAnyOrderElementsOf(accepted(yaml)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vantage  | kind     | vantages: {name: a, kind: qqq}
            vantage  | stubs    | vantages: {name: vpc, stubs: qqq}
            target   | type     | targets: {name: example.com, type: qqq}
            provider | type     | providers: {type: qqq}
            receiver | type     | receivers: {type: qqq}
            match    | severity | routes: {match: {severity: qqq}}
            """)
    void hasTheParsersWords(String definition, String key, String yaml) {
        JsonNode words =
                document.at("/definitions/" + definition + "/properties/" + key).findValue("enum");
        List<String> accepted = accepted(yaml);

        assertThat(words)
                .map(JsonNode::asText)
                .containsAll(accepted)
                .allMatch(word -> accepted.stream().anyMatch(word::equalsIgnoreCase));
    }

    @ParameterizedTest
    @MethodSource("dev.parallax.core.config.DocumentedExamplesTest#examples")
    void acceptsTheManualsExamples(DocumentedExamplesTest.Example example) {
        assertThat(mistakes(example.yaml())).isEmpty();
    }

    @Test
    void acceptsTheFilesForDeployment() throws IOException {
        assertThat(mistakes(Files.readString(ROOT.resolve("deploy/parallax.yaml"))))
                .isEmpty();
        try (Stream<Path> values = Files.list(ROOT.resolve("deploy/helm/parallax/ci"))) {
            assertThat(values)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(mistakes(
                                    tree(Files.readString(file)).path("config").asText("{}")))
                            .isEmpty());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{targets: , receivers: , routes: , alerts: }",
                "targets: www.example.com",
                "targets: {name: example.com, type: mx, from: public, interval: , labels: {tier: 1, live: no}}",
                "vantages: {name: vpc, resolvers: ['2001:db8::1', '[::1]:5353'], stubs: musl, kubernetes: {discover: yes}}",
                "vantages: {name: '${V}', kind: '${V}', max-queries-per-second: '${N}', resolvers: '192.0.2.${N}'}",
                "{defaults: {interval: '${N}s', timeout: 1m 30s}, diagnosis: {flap-window: 0}}",
                "alerts: {remind-every: off}",
                "receivers: {name: am, type: alertmanager, urls: 'http://am.example.com:9093'}",
                "receivers: {name: a, type: slack, token: t, channel: C1, endpoint: 'https://example.com/api'}"
            })
    void acceptsTheParsersShortForms(String yaml) {
        assertThat(Sample.of(yaml).with("V", "vpc").with("N", "5").warnings()).isEmpty();
        assertThat(mistakes(yaml)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "target: [example.com]",
                "defaults: {interval: 30}",
                "defaults: {interval: 30 seconds}",
                "targets: [{type: A}]",
                "targets: [{name: example.com, type: AAA}]",
                "targets: [{name: example.com, expects: 192.0.2.1}]",
                "targets: [{name: example.com, from: 'vpc, cluster'}]",
                "targets: [{name: example.com, labels: [team=a]}]",
                "targets: [{name: example.com, endpoint: 'tcp://example.com'}]",
                "vantages: [{name: prod}]",
                "vantages: [{name: prod, kind: vcp}]",
                "vantages: [{name: vpc, resolvers: [dns.example.com]}]",
                "vantages: [{name: vpc, max-queries-per-second: 0}]",
                "vantages: [{name: cluster, kubernetes: true}]",
                "zones: [{name: example.org}]",
                "providers: [aws]",
                "providers: [{type: route53}]",
                "providers: [{type: cloud-dns}]",
                "providers: [{type: rdap, regions: [us-east-1]}]",
                "providers: [{type: aws, regions: [us-east-1a]}]",
                "receivers: [{name: a, type: slack}]",
                "receivers: [{name: a, type: slack, token: t}]",
                "receivers: [{name: a, type: slack, url: $SLACK_WEBHOOK_URL}]",
                "receivers:\n- name: a\n  type: slack\n  token: t\n  channel: #dns",
                "receivers: [{name: a, type: webhook, url: 'https://example.com', secret: 'my secret'}]",
                "receivers: [{name: a, type: pagerduty, routing_key: k}]",
                "receivers: [{name: a, type: alertmanager}]",
                "routes: [{match: {severity: critical}}]",
                "routes: [{match: {severity: error}, receivers: a}]",
                "alerts: {heartbeat-url: example.com/ping}"
            })
    void rejectsWhatTheParserRejects(String yaml) {
        assertThat(Sample.of(yaml).errors()).startsWith("p.yaml:");
        assertThat(mistakes(yaml)).isNotEmpty();
    }

    private static Set<ValidationMessage> mistakes(String yaml) {
        return schema.validate(tree(yaml));
    }

    private static JsonNode tree(String yaml) {
        return new ObjectMapper().valueToTree(new Yaml().load(yaml));
    }

    private static List<String> keys(JsonNode mapping) {
        return Lists.newArrayList(mapping.path("properties").fieldNames());
    }

    private static List<String> accepted(String yaml) {
        String error = Sample.of(yaml)
                .errors()
                .lines()
                .filter(line -> line.contains("'qqq'"))
                .findFirst()
                .orElseThrow();
        return Splitter.on(", ").splitToList(error.replaceFirst(".*accepted: ", ""));
    }
}
