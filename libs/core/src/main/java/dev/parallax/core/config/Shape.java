package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.nodes.Node;

/** How a value of the file is printed, and what the schema says of it. */
interface Shape<V> {
    /** Empty for a value that is left out, such as an empty list. */
    Optional<Node> print(V value);

    ObjectNode schema(SchemaDefinitions definitions);

    static <V> Shape<V> of(Function<V, Optional<Node>> printer, Function<SchemaDefinitions, ObjectNode> schema) {
        return new Shape<>() {
            @Override
            public Optional<Node> print(V value) {
                return printer.apply(value);
            }

            @Override
            public ObjectNode schema(SchemaDefinitions definitions) {
                return schema.apply(definitions);
            }
        };
    }

    /** A list of these, for which a single one may stand. */
    default Shape<List<V>> listed() {
        return of(
                values -> PrintedNodes.sequence(
                        values.stream().flatMap(value -> print(value).stream()).toList()),
                definitions -> SchemaDefinitions.anyOf(
                        schema(definitions),
                        SchemaDefinitions.json("{'type': ['array', 'null']}").set("items", schema(definitions))));
    }
}
