package dev.parallax.core.config;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The value of one key, or one entry of a list. Asking for it in a form that it does not have notes an error and gives
 * nothing, so that reading goes on to the next error.
 *
 * @param key the path of keys that leads here, such as targets.expect
 * @param needsVariables if not, a value with an unset variable counts as left out
 */
record Setting(YamlNode node, String key, Problems problems, Variables variables, boolean needsVariables) {
    private static final Pattern KEY = Pattern.compile("[A-Za-z_-]{1,30}");

    int line() {
        return node.line();
    }

    boolean isGiven() {
        return !node.isNothing();
    }

    boolean isMapping() {
        return node instanceof YamlNode.Mapping;
    }

    Setting needingVariables(boolean needed) {
        return new Setting(node, key, problems, variables, needed);
    }

    void error(String message) {
        problems.error(line(), about(message));
    }

    void report(Purpose.Strictness strictness, String message) {
        if (strictness == Purpose.Strictness.REFUSE) {
            error(message);
        } else if (strictness == Purpose.Strictness.WARN) {
            problems.warning(line(), about(message));
        }
    }

    private String about(String message) {
        return key.isEmpty() ? message : key + ": " + message;
    }

    Setting required(String accepted) {
        if (!isGiven() || (node instanceof YamlNode.Sequence && items().isEmpty())) {
            error("is missing; give " + accepted);
        }
        return this;
    }

    /** The value under a key, which is not given if the key is not there. */
    Setting get(String name) {
        if (node instanceof YamlNode.Mapping mapping) {
            for (YamlNode.Pair pair : mapping.pairs()) {
                if (pair.key().equals(name)) {
                    return child(name, pair.value());
                }
            }
        }
        return child(name, YamlNode.nothing(line()));
    }

    /** Notes every other key than these, and tells whether this is a mapping at all. */
    boolean hasKeys(Iterable<? extends Key<?>> known) {
        List<String> keys = new ArrayList<>();
        known.forEach(each -> keys.addAll(each.names()));
        if (!(node instanceof YamlNode.Mapping mapping)) {
            if (isGiven()) {
                error("expected 'key: value' pairs, with a space after each colon; accepted: "
                        + String.join(", ", keys));
            }
            return false;
        }
        for (YamlNode.Pair pair : mapping.pairs()) {
            // As in Compose files, a top-level x- key is a place to define anchors.
            if (!keys.contains(pair.key()) && !(key.isEmpty() && pair.key().startsWith("x-"))) {
                problems.error(pair.line(), about(unknown(pair, keys)));
            }
        }
        return true;
    }

    private static String unknown(YamlNode.Pair pair, List<String> keys) {
        // A slip of the pen can turn a secret into a key.
        boolean showable = Wording.nearest(pair.key(), keys).isPresent()
                || (KEY.matcher(pair.key()).matches() && !pair.value().isNothing());
        return (showable
                        ? "unknown key " + Wording.quoted(pair.key()) + "; "
                        : "unknown key; write 'key: value' with a space after the colon, and a list in [ ]; ")
                + Wording.choices(pair.key(), keys);
    }

    /** The entries of a list. A single value is a list of one. */
    List<Setting> items() {
        List<YamlNode> nodes = node instanceof YamlNode.Sequence sequence ? sequence.items() : List.of(node);
        return nodes.stream()
                .filter(item -> !item.isNothing())
                .map(item -> new Setting(item, key, problems, variables, needsVariables))
                .toList();
    }

    /** A mapping whose keys are the user's own. The parsers throw IllegalArgumentException. */
    <K, V> Map<K, V> map(String example, Function<String, K> keyParser, Function<String, V> valueParser) {
        if (!(node instanceof YamlNode.Mapping mapping)) {
            if (isGiven()) {
                error("expected 'key: value' pairs, as in " + example);
            }
            return Map.of();
        }
        Map<K, V> map = new LinkedHashMap<>();
        for (YamlNode.Pair pair : mapping.pairs()) {
            Optional<K> parsed =
                    at(new YamlNode.Scalar(pair.line(), pair.key(), false)).as(keyParser);
            Optional<V> value = at(pair.value())
                    .required("each key a value, as in " + example)
                    .as(valueParser);
            if (parsed.isPresent() && value.isPresent() && map.put(parsed.get(), value.get()) != null) {
                at(pair.value()).error(Wording.quoted(pair.key()) + " is given twice; keep one");
            }
        }
        return Collections.unmodifiableMap(map);
    }

    <T> List<T> list(Function<String, T> parser) {
        return items().stream()
                .flatMap(item -> item.as(parser).stream())
                .distinct()
                .toList();
    }

    /** The text with its variables filled in, through a parser that throws IllegalArgumentException with a remedy. */
    <T> Optional<T> as(Function<String, T> parser) {
        if (!isGiven()) {
            return Optional.empty();
        }
        if (!(node instanceof YamlNode.Scalar scalar)) {
            error(
                    isMapping()
                            ? "expected a single value, not keys; put a value with ': ' or { in quotes"
                            : "expected a single value, not a list; put a value with [ in quotes");
            return Optional.empty();
        }
        String text = scalar.text();
        try {
            text = variables.expand(text);
            if (text.isBlank()) {
                throw new IllegalArgumentException("is empty; give a value, or leave it out");
            }
            if (text.indexOf('\ufffd') >= 0) {
                throw new IllegalArgumentException("has bytes that are not UTF-8; save the file as UTF-8");
            }
            return Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            if (needsVariables || !(e instanceof Variables.Unset)) {
                error(withoutSecrets(Strings.nullToEmpty(e.getMessage()), text, scalar.text()));
            }
            return Optional.empty();
        }
    }

    /** Parsers begin with the text in quotes. What came from the environment is shown as the file has it. */
    private static String withoutSecrets(String message, String expanded, String written) {
        String shown = Wording.quoted(written);
        String whole = message.replace("'" + expanded + "'", shown);
        int end = whole.indexOf("' ", 1);
        return !expanded.equals(written) && whole.startsWith("'") && end > 0 ? shown + whole.substring(end + 1) : whole;
    }

    private Setting at(YamlNode other) {
        return new Setting(other, key, problems, variables, needsVariables);
    }

    private Setting child(String name, YamlNode value) {
        return new Setting(value, key.isEmpty() ? name : key + "." + name, problems, variables, needsVariables);
    }
}
