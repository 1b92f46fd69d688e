package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.nodes.Node;

/**
 * The keys of one mapping, in the order in which they are printed and named in errors.
 *
 * @param name of its definition in the schema
 * @param rules what the schema says across keys, as {@link SchemaDefinitions#json} takes it
 */
record KeySet<O>(String name, List<Key<? super O>> keys, String rules) implements Shape<O> {
    KeySet(String name, List<Key<? super O>> keys) {
        this(name, keys, "{}");
    }

    /** Notes every other key, and tells whether this is a mapping at all. */
    boolean check(Setting mapping) {
        return mapping.hasKeys(keys);
    }

    /** For a mapping that may be left out, since each of its keys may be. */
    Form<O> readBy(Function<Setting, O> reader) {
        return new Form<>(
                mapping -> {
                    check(mapping);
                    return Optional.of(reader.apply(mapping));
                },
                this);
    }

    @Override
    public Optional<Node> print(O owner) {
        return PrintedNodes.mapping(owner, keys);
    }

    @Override
    public ObjectNode schema(SchemaDefinitions definitions) {
        return definitions.define(name, definition(definitions));
    }

    ObjectNode definition(SchemaDefinitions definitions) {
        return definition(keys, rules, definitions);
    }

    static ObjectNode definition(List<? extends Key<?>> keys, String rules, SchemaDefinitions definitions) {
        ObjectNode schema = SchemaDefinitions.json("{'type': 'object', 'additionalProperties': false}");
        keys.forEach(key -> key.addTo(schema, definitions));
        if (!schema.has("required")) {
            schema.putArray("type").add("object").add("null");
        }
        return schema.setAll(SchemaDefinitions.json(rules));
    }
}
