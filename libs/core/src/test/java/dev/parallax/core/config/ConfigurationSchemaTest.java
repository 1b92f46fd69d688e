package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Holds the schema to the declared keys, and its patterns and rules to the parser. */
class ConfigurationSchemaTest {
    private static final Path ROOT = Path.of(System.getProperty("parallax.root"));

    private static final Path FILE = ROOT.resolve("docs/schemas/configuration.schema.json");
    private static final JsonNode DERIVED = SchemaDefinitions.document(Sections.KEYS);
    private static final JsonSchema SCHEMA =
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(DERIVED);

    @Test
    void theSchemaIsTheOneInTheRepository() throws IOException {
        if (Boolean.getBoolean("parallax.regenerate")) {
            Files.writeString(FILE, Json.writePretty(DERIVED) + "\n");
        }

        assertThat(Json.read(Files.readString(FILE), JsonNode.class))
                .withFailMessage("%s is out of date. Run scripts/update-schemas, and commit the change.", FILE)
                .isEqualTo(DERIVED);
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
        return SCHEMA.validate(tree(yaml));
    }

    private static JsonNode tree(String yaml) {
        return new ObjectMapper().valueToTree(new Yaml().load(yaml));
    }
}
