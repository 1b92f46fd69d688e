package dev.parallax.core.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.parallax.core.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A key that its form can read.
 *
 * @param value what is printed; null to leave the key out
 * @param standard its default
 * @param wanted if it is required, what the error asks for when it is missing
 */
record ValueKey<O, V>(
        String name,
        Form<V> form,
        Function<O, @Nullable V> value,
        String description,
        @Nullable V standard,
        @Nullable String wanted,
        @Nullable Synonym synonym)
        implements Key<O> {
    record Synonym(String name, String description) {}

    ValueKey<O, V> orElse(V byDefault) {
        return new ValueKey<>(name, form, value, description, byDefault, wanted, synonym);
    }

    ValueKey<O, V> required(String what) {
        return new ValueKey<>(name, form, value, description, standard, what, synonym);
    }

    ValueKey<O, V> alsoNamed(String other, String otherDescription) {
        return new ValueKey<>(name, form, value, description, standard, wanted, new Synonym(other, otherDescription));
    }

    @Override
    public List<String> names() {
        return synonym == null ? List.of(name) : List.of(name, synonym.name());
    }

    /** Notes an error if it is required and missing, or given under both names. */
    @Override
    public Setting in(Setting mapping) {
        Setting setting = mapping.get(name);
        if (synonym != null && mapping.get(synonym.name()).isGiven()) {
            if (setting.isGiven()) {
                mapping.get(synonym.name()).error("means the same as '" + name + "'; keep one");
            }
            setting = mapping.get(synonym.name());
        }
        return wanted == null ? setting : setting.required(wanted);
    }

    /** Its value, or else its default. */
    Optional<V> find(Setting mapping) {
        return form.read(in(mapping)).or(() -> Optional.ofNullable(standard));
    }

    /** For a key with a default, or whose form always gives a value. */
    V read(Setting mapping) {
        return find(mapping).orElseThrow();
    }

    @Override
    public Optional<Node> print(O owner) {
        return Optional.ofNullable(value.apply(owner)).flatMap(form.shape()::print);
    }

    @Override
    public void addTo(ObjectNode mapping, SchemaDefinitions definitions) {
        ObjectNode property =
                SchemaDefinitions.described(description, form.shape().schema(definitions));
        if (standard instanceof Secret wellKnown) {
            property.put("default", wellKnown.revealed());
        } else if (standard != null) {
            form.shape().print(standard).ifPresent(node -> property.set("default", json(node)));
        }
        ObjectNode properties = mapping.withObjectProperty("properties").set(name, property);
        if (synonym != null) {
            properties.set(
                    synonym.name(),
                    SchemaDefinitions.described(
                            synonym.description(), form.shape().schema(definitions)));
            String rule = wanted == null
                    ? "{'not': {'required': ['%s', '%s']}}"
                    : "{'oneOf': [{'required': ['%s']}, {'required': ['%s']}]}";
            mapping.withArrayProperty("allOf").add(SchemaDefinitions.json(rule.formatted(name, synonym.name())));
        } else if (wanted != null) {
            mapping.withArrayProperty("required").add(name);
        }
    }

    private static JsonNode json(Node printed) {
        if (printed instanceof SequenceNode list) {
            return JsonNodeFactory.instance.arrayNode().addAll(Lists.transform(list.getValue(), ValueKey::json));
        }
        String text = ((ScalarNode) printed).getValue();
        return printed.getTag().equals(Tag.STR)
                ? JsonNodeFactory.instance.textNode(text)
                : Json.read(text, JsonNode.class);
    }
}
