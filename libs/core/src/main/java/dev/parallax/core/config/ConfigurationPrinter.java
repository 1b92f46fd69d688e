package dev.parallax.core.config;

import com.google.common.collect.Lists;
import dev.parallax.core.watch.Target;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Node;

/** Writes a configuration as YAML in the file's own keys, with defaults filled in and secrets hidden. */
public final class ConfigurationPrinter {
    private static final int TARGETS_PER_BATCH = 1000;

    private ConfigurationPrinter() {}

    public static void print(Configuration configuration, PrintWriter out) {
        if (configuration.vantages().isEmpty()) {
            out.println("# No vantages are listed, so there is one, \"local\": this machine and its resolv.conf.");
        }
        if (configuration.dns().rootServers().isEmpty()) {
            out.println("# No root servers are listed, so traces start at IANA's.");
        }
        for (Key<? super Configuration> key : Sections.KEYS.keys()) {
            if (key.equals(Sections.TARGETS)) {
                writeTargets(configuration.targets(), out);
            } else {
                PrintedNodes.mapping(configuration, List.of(key)).ifPresent(section -> write(section, out));
            }
        }
        out.flush();
    }

    /** In batches, since the nodes of all targets at once may not fit in memory. */
    private static void writeTargets(List<Target> targets, PrintWriter out) {
        if (!targets.isEmpty()) {
            out.println(Sections.TARGETS.name() + ":");
        }
        for (List<Target> batch : Lists.partition(targets, TARGETS_PER_BATCH)) {
            TargetsSection.ENTRY.listed().print(batch).ifPresent(entries -> write(entries, out));
        }
    }

    private static void write(Node root, PrintWriter out) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        // The emitter writes word by word, which is slow on a console.
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(root, text);
        out.print(text);
    }
}
