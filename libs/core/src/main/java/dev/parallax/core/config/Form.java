package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;

/**
 * A kind of value: how it is read, printed and stated in the schema. A parser throws IllegalArgumentException with a
 * remedy.
 *
 * @param reader gives nothing for a value that is left out, or for one whose error it has noted
 */
record Form<V>(Function<Setting, Optional<V>> reader, Shape<V> shape) {
    /** One value. {@code shown} gives a Boolean, an Integer, or anything that prints as its text. */
    static <V> Form<V> scalar(
            Function<String, V> parser, Function<V, Object> shown, Function<SchemaDefinitions, ObjectNode> schema) {
        return new Form<>(
                setting -> setting.as(parser),
                Shape.of(value -> Optional.of(PrintedNodes.scalar(shown.apply(value))), schema));
    }

    /** Text of which the schema checks nothing more. */
    static <V> Form<V> text(Function<String, V> parser) {
        return Form.<V>scalar(
                        parser,
                        value -> value,
                        definitions -> SchemaDefinitions.json(
                                "{'type': ['string', 'number', 'boolean', 'null'], 'minLength': 1}"))
                .named("text");
    }

    /** A value that the schema holds to this, unless it has a variable. */
    static <V> Form<V> stated(Function<String, V> parser, Supplier<ObjectNode> schema) {
        return scalar(
                parser, value -> value, definitions -> SchemaDefinitions.anyOf(schema.get(), definitions.variable()));
    }

    /** Text that the schema holds to a pattern. */
    static <V> Form<V> matching(Function<String, V> parser, String pattern, String... examples) {
        return stated(parser, () -> pattern(pattern, examples));
    }

    static ObjectNode pattern(String pattern, String... examples) {
        ObjectNode schema =
                SchemaDefinitions.json("{'type': ['string', 'null']}").put("pattern", pattern);
        Arrays.stream(examples)
                .forEach(example -> schema.withArrayProperty("examples").add(example));
        return schema;
    }

    /** One of the values, by its word. The schema offers each as it is printed, and in lower case. */
    static <V> Form<V> oneOf(List<V> values, Function<V, String> word) {
        List<String> words = values.stream().map(word).toList();
        return scalar(text -> values.get(words.indexOf(Forms.oneOf(text, words))), word::apply, definitions -> {
            ObjectNode schema = SchemaDefinitions.json("{}");
            Stream.concat(words.stream(), words.stream().map(Ascii::toLowerCase))
                    .distinct()
                    .forEach(schema.putArray("enum")::add);
            return SchemaDefinitions.anyOf(schema, definitions.variable());
        });
    }

    /** A mapping whose keys are the user's own. */
    static <K, V> Form<Map<K, V>> map(
            Function<Setting, Map<K, V>> reader,
            Function<K, String> key,
            FlowStyle style,
            Function<SchemaDefinitions, ObjectNode> schema) {
        Function<Map<K, V>, Optional<Node>> printer = map -> PrintedNodes.mapping(
                map.entrySet().stream()
                        .map(entry -> new NodeTuple(
                                PrintedNodes.scalar(key.apply(entry.getKey())), PrintedNodes.scalar(entry.getValue())))
                        .toList(),
                style);
        return new Form<>(reader.andThen(Optional::of), Shape.of(printer, schema));
    }

    Optional<V> read(Setting setting) {
        return reader.apply(setting);
    }

    /** A list without repeats. An empty one counts as left out. */
    Form<List<V>> listed() {
        return new Form<>(
                setting -> Optional.of(setting.items().stream()
                                .flatMap(item -> read(item).stream())
                                .distinct()
                                .toList())
                        .filter(values -> !values.isEmpty()),
                shape.listed());
    }

    Form<V> parsedBy(Function<String, V> parser) {
        return new Form<>(setting -> setting.as(parser), shape);
    }

    Form<V> withSchema(Function<SchemaDefinitions, ObjectNode> schema) {
        return new Form<>(reader, Shape.of(shape::print, schema));
    }

    /** The schema states it once, under this name. */
    Form<V> named(String name) {
        return withSchema(definitions -> definitions.define(name, shape.schema(definitions)));
    }
}
