package dev.parallax.core.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;

/** The entries of a list in which {@code type} decides the other keys. */
final class TypedEntries<E, T extends EntryType<? extends E>> implements Shape<E> {
    private final String definition;
    private final List<T> types;
    private final Key<E> name;
    private final ValueKey<E, T> type;
    private final List<Key<E>> shared;

    /**
     * Describes such a list.
     *
     * @param wanted words the choice of types, for an entry that has none
     * @param shared what every type has besides its name
     */
    TypedEntries(
            String definition, List<T> types, Function<List<String>, String> wanted, Key<E> name, List<Key<E>> shared) {
        this.definition = definition;
        this.types = types;
        this.name = name;
        this.shared = shared;
        this.type = Key.<E, T>of(
                        "type", Form.oneOf(types, T::word), entry -> typeOf(types, entry), "Decides the other keys.")
                .required(wanted.apply(Lists.transform(types, T::word)));
    }

    ValueKey<E, T> type() {
        return type;
    }

    private static <T extends EntryType<?>> T typeOf(List<T> types, Object entry) {
        return types.stream()
                .filter(each -> each.covers(entry))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no type is listed for " + entry.getClass()));
    }

    @Override
    public Optional<Node> print(E entry) {
        List<NodeTuple> pairs = new ArrayList<>(PrintedNodes.pairs(entry, List.of(name, type)));
        pairs.addAll(typeOf(types, entry).print(entry));
        pairs.addAll(PrintedNodes.pairs(entry, shared));
        return PrintedNodes.mapping(pairs, FlowStyle.BLOCK);
    }

    @Override
    public ObjectNode schema(SchemaDefinitions definitions) {
        ObjectNode schema = SchemaDefinitions.json("{'type': 'object'}");
        type.addTo(schema, definitions);
        for (T each : types) {
            List<Key<?>> keys = new ArrayList<>(List.of(name, type));
            keys.addAll(shared);
            keys.addAll(each.keys());
            ObjectNode own = KeySet.definition(keys, each.rules(), definitions);
            own.withObjectProperty("properties").putObject(type.name()).put("const", each.word());
            String isOfType = "{'if': {'required': ['type'], 'properties': {'type': {'const': '%s'}}}}";
            ObjectNode branch = SchemaDefinitions.json(isOfType.formatted(each.word()));
            branch.set("then", definitions.define(each.word(), own));
            schema.withArrayProperty("allOf").add(branch);
        }
        return definitions.define(definition, schema);
    }
}
