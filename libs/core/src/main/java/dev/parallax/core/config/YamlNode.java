package dev.parallax.core.config;

import java.util.List;

/** A part of a YAML document, with the line on which it starts. */
sealed interface YamlNode {
    int line();

    /**
     * Text, whatever it looks like.
     *
     * @param isNull whether YAML takes it for "no value"
     */
    record Scalar(int line, String text, boolean isNull) implements YamlNode {}

    record Sequence(int line, List<YamlNode> items) implements YamlNode {}

    /** Its keys are distinct, and merges are done. */
    record Mapping(int line, List<Pair> pairs) implements YamlNode {}

    record Pair(int line, String key, YamlNode value) {}

    static YamlNode nothing(int line) {
        return new Scalar(line, "", true);
    }

    default boolean isNothing() {
        return this instanceof Scalar scalar && scalar.isNull();
    }
}
