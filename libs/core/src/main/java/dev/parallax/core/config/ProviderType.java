package dev.parallax.core.config;

import java.util.List;

/** One type of provider: its keys, and how they make its record. {@link ProvidersSection} lists the types. */
abstract class ProviderType<P extends Provider> extends EntryType<P> {
    ProviderType(String word, Class<P> record, List<Key<P>> keys) {
        super(word, record, keys);
    }

    abstract P read(String name, List<String> readBy, Setting entry);
}
