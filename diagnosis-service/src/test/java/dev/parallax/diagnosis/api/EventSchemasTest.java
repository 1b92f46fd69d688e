package dev.parallax.diagnosis.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.eclipse.microprofile.openapi.OASFactory.createComponents;
import static org.eclipse.microprofile.openapi.OASFactory.createOpenAPI;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import dev.parallax.core.event.Topic;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.json.Json;
import dev.parallax.testing.fixtures.FixtureSet;
import io.smallrye.openapi.runtime.io.Format;
import io.smallrye.openapi.runtime.io.OpenApiSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Derives the schemas of the events from their records, and holds real events to them. */
class EventSchemasTest {
    private static final String TOPIC = """
            {
              "$schema": "https://json-schema.org/draft/2020-12/schema",
              "title": "The value of a record on the Kafka topic %s",
              "description": "Later versions add fields and kinds. Pass over those that you do not know.%s",
              "type": "object",
              "required": ["schema", "data"],
              "properties": {"schema": {"const": %d}, "data": {"$ref": "#/$defs/%s"}}
            }""";

    /** The notifier's WebhookChannelTest holds these fields and types to what it sends. */
    private static final String WEBHOOK = """
            {
              "$schema": "https://json-schema.org/draft/2020-12/schema",
              "title": "The body of a webhook from Parallax",
              "description": "Later versions add fields and types. Pass over those that you do not know.",
              "type": "object",
              "required": ["type", "timestamp", "data"],
              "properties": {
                "type": {"enum": ["incident.opened", "incident.updated", "incident.reminder", "incident.resolved"]},
                "timestamp": {"type": "string", "format": "date-time"},
                "data": {"$ref": "#/$defs/Incident"}
              }
            }""";

    static List<Topic<?>> topics() {
        return Topic.ALL;
    }

    @ParameterizedTest
    @MethodSource("topics")
    void aTopicsSchemaIsTheOneInTheRepository(Topic<?> topic) throws IOException {
        new SchemaFile("events/" + topic.name() + ".schema.json").assertHolds(schemaOf(topic));
    }

    @Test
    void theWebhooksSchemaIsTheOneInTheRepository() throws IOException {
        new SchemaFile("webhook.schema.json").assertHolds(withDefinitions(WEBHOOK, Incident.class));
    }

    /** Each is written again, since the schema is that of this version, which may have more fields than the sample's. */
    @ParameterizedTest
    @MethodSource("topics")
    <T> void eventsFitTheirTopicsSchema(Topic<T> topic) throws IOException {
        JsonSchema schema = strict(schemaOf(topic));
        for (FixtureSet set : FixtureSet.all()) {
            assertThat(set.events())
                    .filteredOn(sample -> sample.topic().equals(topic.name()))
                    .map(sample -> tree(topic.encode(topic.decode(sample.json()))))
                    .allSatisfy(event -> assertThat(schema.validate(event)).isEmpty());
        }
        assertThat(schema.validate(tree("{\"schema\": 1, \"data\": {}}"))).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.parallax.testing.fixtures.FixtureSet#all")
    void webhooksFitTheirSchema(FixtureSet set) throws IOException {
        JsonSchema schema = strict(withDefinitions(WEBHOOK, Incident.class));

        assertThat(Files.readAllLines(set.webhooks())).isNotEmpty().allSatisfy(line -> {
            ObjectNode body = tree(line);
            body.set("data", tree(Json.write(Json.convert(body.get("data"), Incident.class))));
            assertThat(schema.validate(body)).isEmpty();
        });
    }

    private static ObjectNode schemaOf(Topic<?> topic) throws IOException {
        String tombstones =
                topic.compacted() ? " The topic is compacted, and a record with no value withdraws its key." : "";
        return withDefinitions(
                TOPIC.formatted(
                        topic.name(), tombstones, Topic.SCHEMA, topic.type().getSimpleName()),
                topic.type());
    }

    private static ObjectNode withDefinitions(String outline, Class<?> data) throws IOException {
        RecordSchemas schemas = new RecordSchemas();
        var unused = schemas.of(data);
        String document = OpenApiSerializer.serialize(
                createOpenAPI().openapi("3.1.0").components(createComponents().schemas(schemas.components())),
                Format.JSON);
        return tree(outline)
                .set(
                        "$defs",
                        tree(document.replace("#/components/schemas/", "#/$defs/"))
                                .at("/components/schemas"));
    }

    /** Consumers are told to allow more fields, but here one that the schema lacks is a mistake. */
    private static JsonSchema strict(ObjectNode schema) {
        for (JsonNode definition : schema.get("$defs")) {
            if (definition.has("properties")) {
                ((ObjectNode) definition).put("additionalProperties", false);
            }
        }
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(
                        schema,
                        SchemaValidatorsConfig.builder()
                                .formatAssertionsEnabled(true)
                                .build());
    }

    private static ObjectNode tree(String json) {
        return Json.read(json, ObjectNode.class);
    }
}
