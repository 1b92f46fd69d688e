package dev.parallax.core.config;

import java.util.List;
import org.yaml.snakeyaml.nodes.NodeTuple;

/** One value of {@code type} in a list such as {@code providers}, with the keys that only it has. */
abstract class EntryType<T> {
    private final String word;
    private final Class<T> record;
    private final List<Key<T>> keys;

    EntryType(String word, Class<T> record, List<Key<T>> keys) {
        this.word = word;
        this.record = record;
        this.keys = keys;
    }

    final String word() {
        return word;
    }

    final List<Key<T>> keys() {
        return keys;
    }

    boolean covers(Object entry) {
        return record.isInstance(entry);
    }

    /** What the schema says across keys, as {@link SchemaDefinitions#json} takes it. */
    String rules() {
        return "{}";
    }

    final List<NodeTuple> print(Object entry) {
        return PrintedNodes.pairs(record.cast(entry), keys);
    }
}
