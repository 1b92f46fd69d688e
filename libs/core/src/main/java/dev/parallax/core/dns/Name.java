package dev.parallax.core.dns;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A domain name in its printed form: lower case, ASCII, without the final dot. The root is a lone dot. */
public record Name(@JsonValue String text) implements Comparable<Name> {
    public static final Name ROOT = new Name(".");
    public static final int LONGEST = 253;

    /** Takes a name that DNS or an API gave. What a person typed goes through {@link TypedName}. */
    @JsonCreator
    public static Name of(String text) {
        String bare = text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
        return bare.isEmpty() ? ROOT : new Name(bare.toLowerCase(Locale.ROOT));
    }

    public boolean isRoot() {
        return text.equals(".");
    }

    public boolean isSingleLabel() {
        return text.indexOf('.') < 0;
    }

    public List<String> labels() {
        return isRoot() ? List.of() : Splitter.on('.').splitToList(text);
    }

    /** The name without its first label. The root is its own parent. */
    public Name parent() {
        return isRoot() || isSingleLabel() ? ROOT : new Name(text.substring(text.indexOf('.') + 1));
    }

    /** This name followed by a suffix, as a search list makes it. */
    public Name under(Name suffix) {
        return suffix.isRoot() ? this : new Name(text + "." + suffix.text);
    }

    public boolean isWithin(Name zone) {
        return equals(zone) || isBelow(zone);
    }

    public boolean isBelow(Name zone) {
        if (zone.isRoot()) {
            return !isRoot();
        }
        int dot = text.length() - zone.text.length() - 1;
        return dot > 0 && text.charAt(dot) == '.' && text.endsWith(zone.text);
    }

    /** From the top-level domain down to this name. */
    public List<Name> lineage() {
        List<Name> names = new ArrayList<>();
        for (Name name = this; !name.isRoot(); name = name.parent()) {
            names.add(name);
        }
        return Lists.reverse(names);
    }

    /** With the final dot, as zone files and APIs write it. */
    public String absolute() {
        return isRoot() ? text : text + ".";
    }

    @Override
    public int compareTo(Name other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }
}
