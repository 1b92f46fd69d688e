package dev.parallax.core.cluster;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** As much of CoreDNS's configuration as tells which plugins handle a name. */
public record Corefile(List<Block> blocks) {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\{[$%][^}\\s]*}|[{}]|[^\\s{}]+");

    /** A server block. */
    public record Block(List<Name> zones, List<Plugin> plugins) {
        public List<Plugin> plugins(String name) {
            return plugins.stream().filter(plugin -> plugin.name.equals(name)).toList();
        }
    }

    /** A plugin with its arguments, and the lines between its braces. */
    public record Plugin(String name, List<String> arguments, List<List<String>> lines) {
        public Optional<List<String>> option(String option) {
            return lines.stream()
                    .filter(line -> line.get(0).equals(option))
                    .findFirst()
                    .map(line -> line.subList(1, line.size()));
        }
    }

    private record Node(List<String> words, List<Node> children) {}

    /** Reads the Corefile with the entries of coredns-custom that it imports. Text that makes no sense gives fewer blocks. */
    public static Corefile of(String corefile, Map<String, String> custom) {
        return new Corefile(withImports(parse(corefile), custom).stream()
                .filter(node -> !node.children.isEmpty() && !node.words.get(0).startsWith("("))
                .map(node -> new Block(
                        node.words.stream().map(Corefile::zone).toList(),
                        withImports(node.children, custom).stream()
                                .map(Corefile::plugin)
                                .toList()))
                .toList());
    }

    /** The block with the longest zone that covers the name. */
    public Optional<Block> blockFor(Name name) {
        return blocks.stream()
                .filter(block -> block.zones.stream().anyMatch(name::isWithin))
                .max(Comparator.comparing(block -> block.zones.stream()
                        .filter(name::isWithin)
                        .mapToInt(zone -> zone.labels().size())
                        .max()
                        .orElse(0)));
    }

    /** Each name of the hosts data, inline or in k3s's NodeHosts, with its first address. */
    public Map<Name, String> hosts(String nodeHosts) {
        Map<Name, String> hosts = new TreeMap<>();
        Stream.concat(
                        parse(nodeHosts).stream().map(Node::words),
                        blocks.stream()
                                .flatMap(block -> block.plugins("hosts").stream())
                                .flatMap(plugin -> plugin.lines.stream()))
                .filter(line -> InetAddresses.isInetAddress(line.get(0)))
                .forEach(line -> line.stream().skip(1).forEach(name -> hosts.putIfAbsent(Name.of(name), line.get(0))));
        return hosts;
    }

    /** The zone in a key such as dns://example.com:53, or in a plugin's argument. */
    public static Name zone(String key) {
        return Name.of(key.replaceFirst("^\\w+://", "").replaceFirst("(:\\d+)?,?$", ""));
    }

    private static Plugin plugin(Node node) {
        return new Plugin(
                node.words.get(0),
                node.words.subList(1, node.words.size()),
                node.children.stream().map(Node::words).toList());
    }

    /** An import of anything else stays, as a plugin named "import": what it brings is not known. */
    private static List<Node> withImports(List<Node> nodes, Map<String, String> custom) {
        return nodes.stream()
                .flatMap(node -> {
                    String pattern =
                            node.words.size() == 2 && node.words.get(0).equals("import") ? node.words.get(1) : "";
                    return pattern.contains("custom/*")
                            ? new TreeMap<>(custom)
                                    .entrySet().stream()
                                            .filter(entry -> entry.getKey()
                                                    .endsWith(pattern.substring(pattern.lastIndexOf('*') + 1)))
                                            .flatMap(entry -> parse(entry.getValue()).stream())
                            : Stream.of(node);
                })
                .toList();
    }

    private static List<Node> parse(String text) {
        List<Node> top = new ArrayList<>();
        Deque<List<Node>> open = new ArrayDeque<>(List.of(top));
        text.lines().forEach(line -> {
            Node current = null;
            for (Matcher token = TOKEN.matcher(line);
                    token.find() && !token.group().startsWith("#"); ) {
                if (token.group().equals("{")) {
                    open.push(current == null ? new ArrayList<>() : current.children);
                    current = null;
                } else if (token.group().equals("}")) {
                    if (open.size() > 1) {
                        open.pop();
                    }
                    current = null;
                } else {
                    if (current == null) {
                        current = new Node(new ArrayList<>(), new ArrayList<>());
                        open.element().add(current);
                    }
                    current.words.add(token.group());
                }
            }
        });
        return top;
    }
}
