package dev.parallax.core.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Makes the YAML nodes that {@link ConfigurationPrinter} writes. Empty lists and mappings are left out. */
final class PrintedNodes {
    private PrintedNodes() {}

    static Node scalar(Object value) {
        Tag tag = value instanceof Boolean ? Tag.BOOL : value instanceof Integer ? Tag.INT : Tag.STR;
        return new ScalarNode(tag, value.toString().replace("${", "$${"), null, null, ScalarStyle.PLAIN);
    }

    /** Scalars share one line. */
    static Optional<Node> sequence(List<Node> items) {
        return items.stream()
                .findFirst()
                .map(first -> new SequenceNode(
                        Tag.SEQ, items, first instanceof ScalarNode ? FlowStyle.FLOW : FlowStyle.BLOCK));
    }

    static Optional<Node> mapping(List<NodeTuple> pairs, FlowStyle style) {
        return pairs.isEmpty() ? Optional.empty() : Optional.of(new MappingNode(Tag.MAP, pairs, style));
    }

    static <O> Optional<Node> mapping(O owner, List<? extends Key<? super O>> keys) {
        return mapping(pairs(owner, keys), FlowStyle.BLOCK);
    }

    static <O> List<NodeTuple> pairs(O owner, List<? extends Key<? super O>> keys) {
        List<NodeTuple> pairs = new ArrayList<>();
        for (Key<? super O> key : keys) {
            key.print(owner).ifPresent(value -> pairs.add(new NodeTuple(scalar(key.name()), value)));
        }
        return pairs;
    }
}
