package dev.parallax.core.config;

import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.watch.DeclaredZone;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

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
        Keys head = new Keys()
                .keys(
                        "defaults",
                        new Keys()
                                .duration("interval", configuration.defaults().interval())
                                .duration("timeout", configuration.defaults().timeout()))
                .entries("vantages", configuration.vantages(), ConfigurationPrinter::vantage);
        write(head.node(FlowStyle.BLOCK), out);
        writeTargets(configuration.targets(), out);
        Keys tail = new Keys()
                .entries("zones", configuration.zones(), ConfigurationPrinter::zone)
                .entries("providers", configuration.providers(), ConfigurationPrinter::provider)
                .keys("dns", dns(configuration.dns()))
                .keys(
                        "diagnosis",
                        new Keys()
                                .duration(
                                        "provisioning-grace",
                                        configuration.diagnosis().provisioningGrace())
                                .duration("retention", configuration.diagnosis().retention())
                                .duration(
                                        "flap-window", configuration.diagnosis().flapWindow()))
                .entries("receivers", configuration.receivers(), ConfigurationPrinter::receiver)
                .entries("routes", configuration.routes(), ConfigurationPrinter::route)
                .keys("alerts", alerts(configuration.alerts()));
        write(tail.node(FlowStyle.BLOCK), out);
        out.flush();
    }

    /** In batches, since the nodes of all targets at once may not fit in memory. */
    private static void writeTargets(List<Target> targets, PrintWriter out) {
        if (!targets.isEmpty()) {
            out.println("targets:");
        }
        for (List<Target> batch : Lists.partition(targets, TARGETS_PER_BATCH)) {
            List<Node> nodes = batch.stream()
                    .map(each -> target(each).node(FlowStyle.BLOCK))
                    .toList();
            write(new SequenceNode(Tag.SEQ, nodes, FlowStyle.BLOCK), out);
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

    private static Keys vantage(VantageSettings vantage) {
        Keys keys = new Keys()
                .text("name", vantage.name())
                .text("kind", vantage.kind().word())
                .text("network", vantage.network())
                .labels(vantage.labels())
                .list("resolvers", vantage.resolvers())
                .text("resolv-conf", vantage.resolvConf())
                .list("stubs", Lists.transform(vantage.stubs(), Vantage.Stub::word))
                .put("max-queries-per-second", scalar(Tag.INT, vantage.maxQueriesPerSecond()));
        VantageSettings.Kubernetes kubernetes = vantage.kubernetes();
        return kubernetes == null
                ? keys
                : keys.keys(
                        "kubernetes",
                        new Keys()
                                .text("kubeconfig", kubernetes.kubeconfig())
                                .put("discover", scalar(Tag.BOOL, kubernetes.discover())));
    }

    private static Keys target(Target target) {
        return new Keys()
                .text("name", new TypedName(target.name(), target.absolute()))
                .text("type", target.type())
                .list("from", target.from())
                .list("expect", target.expect().entries())
                .text("endpoint", target.endpoint())
                .duration("interval", target.interval())
                .duration("max-latency", target.maxLatency())
                .labels(target.labels());
    }

    private static Keys zone(DeclaredZone zone) {
        return new Keys().text("name", zone.name()).list("nameservers", zone.nameservers());
    }

    private static Keys provider(Provider provider) {
        Keys keys = new Keys().text("name", provider.name());
        if (provider instanceof Provider.Aws aws) {
            keys.text("type", "aws")
                    .list("regions", aws.regions())
                    .text("profile", aws.profile())
                    .text("role-arn", aws.roleArn())
                    .text("endpoint", aws.endpoint());
        } else if (provider instanceof Provider.CloudDns cloudDns) {
            keys.text("type", "cloud-dns")
                    .text("project", cloudDns.project())
                    .text("endpoint", cloudDns.endpoint())
                    .text("access-token", cloudDns.accessToken());
        } else if (provider instanceof Provider.Rdap rdap) {
            keys.text("type", "rdap").text("endpoint", rdap.endpoint());
        }
        return keys.list("read-by", provider.readBy());
    }

    private static Keys dns(Configuration.Dns dns) {
        Keys redirects = new Keys();
        dns.redirects().forEach((address, server) -> redirects.text(InetAddresses.toAddrString(address), server));
        return new Keys()
                .list("root-servers", dns.rootServers())
                .list("trust-anchors", dns.trustAnchors())
                .keys("redirects", redirects);
    }

    private static Keys receiver(Receiver receiver) {
        Keys keys = new Keys().text("name", receiver.name());
        if (receiver instanceof Receiver.Slack slack) {
            keys.text("type", "slack").text("url", slack.url());
        } else if (receiver instanceof Receiver.Webhook webhook) {
            keys.text("type", "webhook")
                    .text("url", webhook.url())
                    .text("secret", webhook.secret())
                    .put("reminders", scalar(Tag.BOOL, webhook.reminders()));
        } else if (receiver instanceof Receiver.SlackApp app) {
            keys.text("type", "slack")
                    .text("token", app.token())
                    .text("channel", app.channel())
                    .text("url", app.url());
        } else if (receiver instanceof Receiver.PagerDuty pagerDuty) {
            keys.text("type", "pagerduty")
                    .text("routing-key", pagerDuty.routingKey())
                    .text("url", pagerDuty.url());
        } else if (receiver instanceof Receiver.Alertmanager alertmanager) {
            keys.text("type", "alertmanager").list("url", alertmanager.urls());
        }
        return keys;
    }

    private static Keys alerts(Configuration.Alerts alerts) {
        Keys keys = new Keys().duration("remind-every", alerts.remindEvery());
        return alerts.heartbeatUrl() == null
                ? keys
                : keys.text("heartbeat-url", alerts.heartbeatUrl())
                        .duration("heartbeat-every", alerts.heartbeatEvery());
    }

    private static Keys route(Route route) {
        Route.Match match = route.match();
        return new Keys()
                .keys(
                        "match",
                        new Keys()
                                .list("cause", match.cause())
                                .list("subject", match.subject())
                                .list("scope", match.scope())
                                .list("severity", Lists.transform(match.severity(), Severity::word))
                                .list("name", match.name())
                                .list("vantage", match.vantage())
                                .labels(match.labels()))
                .list("receivers", route.receivers());
    }

    private static Node scalar(Tag tag, Object value) {
        return new ScalarNode(tag, value.toString().replace("${", "$${"), null, null, ScalarStyle.PLAIN);
    }

    /** A mapping that leaves out what is absent or empty. */
    private static final class Keys {
        private final List<NodeTuple> pairs = new ArrayList<>();

        Keys put(String key, Node value) {
            pairs.add(new NodeTuple(scalar(Tag.STR, key), value));
            return this;
        }

        Keys text(String key, @Nullable Object value) {
            return value == null ? this : put(key, scalar(Tag.STR, value));
        }

        Keys duration(String key, @Nullable Duration value) {
            return value == null ? this : text(key, Durations.format(value));
        }

        Keys list(String key, List<?> values) {
            return sequence(
                    key, values.stream().map(value -> scalar(Tag.STR, value)).toList(), FlowStyle.FLOW);
        }

        <T> Keys entries(String key, List<T> values, Function<T, Keys> entry) {
            return sequence(
                    key,
                    values.stream()
                            .map(entry)
                            .map(keys -> keys.node(FlowStyle.BLOCK))
                            .toList(),
                    FlowStyle.BLOCK);
        }

        Keys keys(String key, Keys inner) {
            return inner.pairs.isEmpty() ? this : put(key, inner.node(FlowStyle.BLOCK));
        }

        Keys labels(Map<String, String> labels) {
            Keys inner = new Keys();
            labels.forEach(inner::text);
            return labels.isEmpty() ? this : put("labels", inner.node(FlowStyle.FLOW));
        }

        Node node(FlowStyle style) {
            return new MappingNode(Tag.MAP, pairs, style);
        }

        private Keys sequence(String key, List<Node> items, FlowStyle style) {
            return items.isEmpty() ? this : put(key, new SequenceNode(Tag.SEQ, items, style));
        }
    }
}
