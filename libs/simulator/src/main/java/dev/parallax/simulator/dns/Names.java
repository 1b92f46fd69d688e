package dev.parallax.simulator.dns;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.xbill.DNS.Name;
import org.xbill.DNS.TextParseException;

/** Between names as people write them and dnsjava's. */
final class Names {
    private Names() {}

    static Name absolute(String text) {
        return under(Name.root, text);
    }

    /** As in a zone file: {@code @} is the origin, and a final dot makes a name absolute. */
    static Name under(Name origin, String text) {
        try {
            return Name.fromString(text, origin);
        } catch (TextParseException e) {
            throw new IllegalArgumentException("'" + text + "' is not a DNS name", e);
        }
    }

    static String text(Name name) {
        return name.toString(true).toLowerCase(Locale.ROOT);
    }

    /** The name's last labels; the root counts as one. */
    static Name suffix(Name name, int labels) {
        return new Name(name, name.labels() - labels);
    }

    /** Of the items whose name covers the given one, the one with the longest name. */
    static <T> Optional<T> narrowest(Stream<T> items, Function<T, Name> nameOf, Name name) {
        return items.filter(item -> name.subdomain(nameOf.apply(item)))
                .max(Comparator.comparingInt(item -> nameOf.apply(item).labels()));
    }
}
