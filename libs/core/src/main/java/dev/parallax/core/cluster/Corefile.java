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
import org.jspecify.annotations.Nullable;

/**
 * As much of CoreDNS's configuration as tells which plugins handle a name.
 *
 * @param importsUnread whether it imports server blocks from a file that is not known
 */
public record Corefile(List<Block> blocks, boolean importsUnread) {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\{[$%][^}\\s]*}|[{}]|[^\\s{}]+");

    public Corefile(List<Block> blocks) {
        this(blocks, false);
    }

    /** A server block. */
    public record Block(List<Name> zones, List<Plugin> plugins) {
        /** The forward that gets the name: the first that takes it. */
        public Optional<Plugin> forwardFor(Name name) {
            return plugins("forward").stream()
                    .filter(forward -> forward.takes(name))
                    .findFirst();
        }

        public List<Plugin> plugins(String name) {
            return plugins.stream().filter(plugin -> plugin.name.equals(name)).toList();
        }
    }

    /**
     * A plugin with its arguments, and the lines between its braces.
     *
     * @param customKey the entry of coredns-custom that holds it; null if the Corefile itself does
     */
    public record Plugin(
            String name,
            List<String> arguments,
            List<List<String>> lines,
            @Nullable String customKey) {
        public Plugin(String name, List<String> arguments, List<List<String>> lines) {
            this(name, arguments, lines, null);
        }

        /** Its first line, without the brace. */
        public String text() {
            return (name + " " + String.join(" ", arguments)).strip();
        }

        /** Of a forward: the zone whose names it takes. */
        public Name from() {
            return arguments.isEmpty() ? Name.ROOT : zone(arguments.get(0));
        }

        /** Of a forward: whether it takes the name. */
        public boolean takes(Name name) {
            return name.isWithin(from())
                    && option("except").stream()
                            .flatMap(List::stream)
                            .map(Corefile::zone)
                            .noneMatch(name::isWithin);
        }

        /** Of a forward: its upstreams, each without dns:// and port 53. */
        public List<String> upstreams() {
            return arguments.stream()
                    .skip(1)
                    .map(upstream ->
                            upstream.replaceFirst("^dns://", "").replaceFirst("^\\[(.*)]:53$|^([^:]*):53$", "$1$2"))
                    .toList();
        }

        /** Whether one of its words holds the name, if only as part of a regular expression. */
        public boolean mentions(Name name) {
            return Stream.concat(arguments.stream(), lines.stream().flatMap(List::stream))
                    .anyMatch(word -> word.replace("\\", "").contains(name.text()));
        }

        public Optional<List<String>> option(String option) {
            return lines.stream()
                    .filter(line -> line.get(0).equals(option))
                    .findFirst()
                    .map(line -> line.subList(1, line.size()));
        }
    }

    private record Node(
            List<String> words,
            List<Node> children,
            @Nullable String customKey) {}

    /** Reads the Corefile with the entries of coredns-custom that it imports. Text that makes no sense gives fewer blocks. */
    public static Corefile of(String corefile, Map<String, String> custom) {
        List<Node> top = withImports(parse(corefile, null), custom);
        return new Corefile(
                top.stream()
                        .filter(node ->
                                !node.children.isEmpty() && !node.words.get(0).startsWith("("))
                        .map(node -> new Block(
                                node.words.stream().map(Corefile::zone).toList(),
                                withImports(node.children, custom).stream()
                                        .map(Corefile::plugin)
                                        .toList()))
                        .toList(),
                top.stream().anyMatch(node -> node.words.get(0).equals("import")));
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

    /** Whether a server block, a forward or a rewrite is there for a zone that holds the name. */
    public boolean singlesOut(Name name) {
        return blocks.stream()
                .anyMatch(block -> block.zones.stream().anyMatch(zone -> !zone.isRoot() && name.isWithin(zone))
                        || block.plugins("forward").stream()
                                .anyMatch(forward -> !forward.from().isRoot() && forward.takes(name))
                        || block.plugins("rewrite").stream().anyMatch(rewrite -> rewrite.mentions(name.parent())));
    }

    /** The domains under which the kubernetes plugin serves Services, without the reverse zones. */
    public List<Name> clusterDomains() {
        return blocks.stream()
                .flatMap(block -> block.plugins("kubernetes").stream()
                        .flatMap(plugin -> plugin.arguments.isEmpty()
                                ? block.zones.stream()
                                : plugin.arguments.stream().map(Corefile::zone)))
                .filter(zone -> !zone.isRoot()
                        && !zone.isWithin(Name.of("arpa"))
                        && !zone.text().contains("/"))
                .distinct()
                .toList();
    }

    /** Each name of the hosts data, inline or in k3s's NodeHosts, with its first address. */
    public Map<Name, String> hosts(String nodeHosts) {
        Map<Name, String> hosts = new TreeMap<>();
        Stream.concat(
                        parse(nodeHosts, null).stream().map(Node::words),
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
                node.children.stream().map(Node::words).toList(),
                node.customKey);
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
                                            .flatMap(entry -> parse(entry.getValue(), entry.getKey()).stream())
                            : Stream.of(node);
                })
                .toList();
    }

    private static List<Node> parse(String text, @Nullable String customKey) {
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
                        current = new Node(new ArrayList<>(), new ArrayList<>(), customKey);
                        open.element().add(current);
                    }
                    current.words.add(token.group());
                }
            }
        });
        return top;
    }
}
