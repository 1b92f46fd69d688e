package dev.parallax.core.config;

import java.util.List;
import java.util.Optional;

/** One type of receiver: its keys, and how they make its record. {@link ReceiversSection} lists the types. */
abstract class ReceiverType<R extends Receiver> extends EntryType<R> {
    ReceiverType(String word, Class<R> record, List<Key<R>> keys) {
        super(word, record, keys);
    }

    /** Those of its keys that this entry may have. */
    List<Key<R>> keysOf(Setting entry) {
        return keys();
    }

    /** Empty after an error. */
    abstract Optional<R> read(String name, Setting entry);
}
