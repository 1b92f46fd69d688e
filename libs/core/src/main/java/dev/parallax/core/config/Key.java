package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/** One key of the file, from which the parser's known keys, the printer and the schema all follow. {@code O} holds its value. */
interface Key<O> {
    String name();

    /** With its synonym, if it has one. */
    default List<String> names() {
        return List.of(name());
    }

    Optional<Node> print(O owner);

    /** Adds itself to the schema of the mapping in which it stands. */
    void addTo(ObjectNode mapping, SchemaDefinitions definitions);

    default Setting in(Setting mapping) {
        return mapping.get(name());
    }

    static <O, V> ValueKey<O, V> of(String name, Form<V> form, Function<O, @Nullable V> value, String description) {
        return new ValueKey<>(name, form, value, description, null, null, null);
    }

    /** A list that is empty unless it is given. */
    static <O, V> ValueKey<O, List<V>> list(
            String name, Form<V> item, Function<O, @Nullable List<V>> value, String description) {
        return of(name, item.listed(), value, description).orElse(List.of());
    }

    /** A key whose reader needs more than its value, such as the other sections. */
    static <O, V> Key<O> section(String name, Shape<V> shape, Function<O, V> value, String description) {
        return new Key<>() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Optional<Node> print(O owner) {
                return shape.print(value.apply(owner));
            }

            @Override
            public void addTo(ObjectNode mapping, SchemaDefinitions definitions) {
                mapping.withObjectProperty("properties")
                        .set(name, SchemaDefinitions.described(description, shape.schema(definitions)));
            }
        };
    }
}
