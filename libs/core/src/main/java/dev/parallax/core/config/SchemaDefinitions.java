package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.parallax.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The named parts of the configuration's JSON Schema, gathered while the schema is made. */
final class SchemaDefinitions {
    private final Map<String, ObjectNode> byName = new TreeMap<>();

    /** The whole schema of a file with these keys. */
    static ObjectNode document(KeySet<?> root) {
        SchemaDefinitions definitions = new SchemaDefinitions();
        ObjectNode document = json("""
                {'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'Parallax configuration',
                 'description': 'The file that --config or PARALLAX_CONFIG names. Every section is optional.'}""");
        document.setAll(root.definition(definitions));
        document.putObject("definitions").setAll(definitions.byName);
        return document;
    }

    /** Keeps the definition, and gives a reference to it. */
    ObjectNode define(String name, ObjectNode definition) {
        if (!byName.computeIfAbsent(name, first -> definition).equals(definition)) {
            throw new IllegalStateException("two parts of the schema are named " + name);
        }
        return json("{}").put("$ref", "#/definitions/" + name);
    }

    ObjectNode variable() {
        return define(
                "variable",
                json("{'description': '${NAME} is filled in from the environment.', 'type': 'string'}")
                        .put("pattern", "\\$\\{[A-Za-z_][A-Za-z0-9_]*\\}"));
    }

    /** A part of a schema, written with single quotes. */
    static ObjectNode json(String text) {
        return Json.read(text.replace('\'', '"'), ObjectNode.class);
    }

    static ObjectNode anyOf(ObjectNode... choices) {
        ObjectNode schema = json("{}");
        schema.putArray("anyOf").addAll(List.of(choices));
        return schema;
    }

    static ObjectNode described(String description, ObjectNode schema) {
        ObjectNode described = json("{}").put("description", description);
        if (!schema.has("$ref")) {
            return described.setAll(schema);
        }
        // Draft 7 ignores whatever stands beside a reference.
        described.putArray("allOf").add(schema);
        return described;
    }
}
