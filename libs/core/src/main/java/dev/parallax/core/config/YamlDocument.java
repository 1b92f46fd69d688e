package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Makes nodes of SnakeYAML's events, within limits. Its own nodes each keep two marks and the text around them, which
 * for a large file is more than a service's heap.
 */
final class YamlDocument {
    private static final int DEEPEST = 20;
    private static final int MOST_VALUES = 3_000_000;
    private static final int CHARACTERS_PER_VALUE = 100;
    private static final int LONGEST_WORD = 65_536;
    private static final int MOST_SHARED = 10_000;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private record Anchored(YamlNode node, int values) {}

    private final Problems problems;
    private final StreamReader stream;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, String> repeated = new HashMap<>();
    private int values;

    private YamlDocument(String text, Problems problems) {
        this.problems = problems;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        stream = new StreamReader(new BoundedLookahead(text));
        parser = new ParserImpl(stream, options);
    }

    static YamlNode parse(String text, Problems problems) {
        YamlDocument document = new YamlDocument(text, problems);
        try {
            return document.root();
        } catch (MarkedYAMLException e) {
            SyntaxError error = SyntaxError.of(e, text);
            throw problems.fatal(error.line(), error.message());
        } catch (ReaderException e) {
            int line = 1 + CharMatcher.is('\n').countIn(text.substring(0, Math.max(0, text.indexOf(e.getCodePoint()))));
            throw problems.fatal(line, "has the control character U+%04X; remove it".formatted(e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            throw problems.fatal(document.stream.getLine() + 1, "not valid YAML; check the quotes and escapes here");
        }
    }

    private YamlNode root() {
        YamlNode root = YamlNode.nothing(1);
        parser.getEvent();
        while (!parser.getEvent().is(Event.ID.StreamEnd)) {
            YamlNode document = node(0);
            parser.getEvent();
            if (root.isNothing()) {
                root = document;
            } else if (!document.isNothing()) {
                throw problems.fatal(document.line(), "a second YAML document starts here; remove the --- above it");
            }
        }
        return root;
    }

    private YamlNode node(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        int line = event.getStartMark().getLine() + 1;
        if (depth > DEEPEST) {
            throw problems.fatal(line, "nested deeper than the limit of " + DEEPEST + " levels");
        }
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw problems.fatal(
                        line, "this alias has no complete &anchor before it; put text that starts with * in quotes");
            }
            count(anchored.values(), line);
            return anchored.node();
        }
        int before = values;
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            checkTag(scalar.getTag(), line);
            String text = shared(scalar.getValue());
            count(1 + text.length() / CHARACTERS_PER_VALUE, line);
            node = new YamlNode.Scalar(line, text, scalar.isPlain() && NULLS.contains(text));
        } else {
            checkTag(((CollectionStartEvent) event).getTag(), line);
            count(1, line);
            node = event.is(Event.ID.SequenceStart) ? sequence(line, depth + 1) : mapping(line, depth + 1);
        }
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(node, values - before));
        }
        return node;
    }

    private YamlNode sequence(int line, int depth) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth));
        }
        parser.getEvent();
        return new YamlNode.Sequence(line, List.copyOf(items));
    }

    private YamlNode mapping(int line, int depth) {
        Map<String, YamlNode.Pair> pairs = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            YamlNode key = node(depth);
            if (!(key instanceof YamlNode.Scalar word)) {
                throw problems.fatal(key.line(), "a key must be plain text; put a value with { or [ in quotes");
            }
            // A pair counts as one value.
            values--;
            String text = word.text();
            YamlNode.Pair first = pairs.putIfAbsent(text, new YamlNode.Pair(key.line(), text, node(depth)));
            if (first != null) {
                problems.error(
                        key.line(),
                        "the key " + Wording.quoted(text) + " is already given on line " + first.line()
                                + "; keep one, or start a new list entry with '- '");
            }
        }
        parser.getEvent();
        YamlNode.Pair merge = pairs.remove("<<");
        if (merge != null) {
            merge(merge, pairs);
        }
        return new YamlNode.Mapping(line, List.copyOf(pairs.values()));
    }

    private void merge(YamlNode.Pair merge, Map<String, YamlNode.Pair> into) {
        for (YamlNode source :
                merge.value() instanceof YamlNode.Sequence list ? list.items() : List.of(merge.value())) {
            if (source instanceof YamlNode.Mapping mapping) {
                mapping.pairs().forEach(pair -> into.putIfAbsent(pair.key(), pair));
            } else {
                problems.error(merge.line(), "<<: takes a mapping or a list of mappings, as in <<: *common");
            }
        }
    }

    /** Keys and most values repeat from target to target, and one copy of each will do. */
    private String shared(String text) {
        if (repeated.size() == MOST_SHARED) {
            repeated.clear();
        }
        return repeated.computeIfAbsent(text, Function.identity());
    }

    private void checkTag(@Nullable String tag, int line) {
        if (tag != null && !tag.equals("!") && !tag.startsWith("tag:yaml.org,2002:")) {
            problems.error(line, "YAML tags are not supported; put text that starts with ! in quotes");
        }
    }

    private void count(int more, int line) {
        values += more;
        if (values > MOST_VALUES) {
            throw problems.fatal(line, "with its aliases written out, the file passes the limit of 3,000,000 values");
        }
    }

    /** SnakeYAML copies all that it has looked ahead at with each read, so one huge word would take minutes. */
    private final class BoundedLookahead extends Reader {
        private final StringReader text;
        private int codePoints;

        BoundedLookahead(String text) {
            this.text = new StringReader(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (codePoints - stream.getIndex() > LONGEST_WORD) {
                throw problems.fatal(stream.getLine() + 1, "a word or comment is longer than the limit of 64 KiB");
            }
            // One short: SnakeYAML needs room to complete a surrogate pair at the end of its buffer.
            int read = text.read(buffer, offset, Math.max(1, length - 1));
            for (int i = offset; i < offset + read; i++) {
                codePoints += Character.isLowSurrogate(buffer[i]) ? 0 : 1;
            }
            return read;
        }

        @Override
        public void close() {
            text.close();
        }
    }
}
