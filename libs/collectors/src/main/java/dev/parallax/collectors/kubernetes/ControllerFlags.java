package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.parallax.core.fact.Controller;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the flags that decide what a controller publishes. Others may hold credentials, and are never kept. A value
 * that comes from a Secret or a ConfigMap stays as {@code $(VARIABLE)}.
 */
final class ControllerFlags {
    private static final Set<String> SWITCHES = Set.of(
            "dry-run",
            "aws-zone-match-parent",
            "enable-legacy-annotation-prefix",
            "ignore-hostname-annotation",
            "ignore-ingress-rules-spec",
            "ignore-ingress-tls-spec",
            "publish-internal-services",
            "cloudflare-proxied",
            "force-default-targets",
            "txt-encrypt-enabled",
            "watch-ingress");
    private static final Set<String> VALUED = Set.of(
            "source",
            "provider",
            "registry",
            "policy",
            "namespace",
            "domain-filter",
            "exclude-domains",
            "regex-domain-filter",
            "regex-domain-exclusion",
            "zone-id-filter",
            "zone-name-filter",
            "aws-zone-type",
            "google-zone-visibility",
            "annotation-filter",
            "label-filter",
            "ingress-class",
            "annotation-prefix",
            "service-type-filter",
            "txt-owner-id",
            "txt-prefix",
            "txt-suffix",
            "txt-wildcard-replacement",
            "default-targets",
            "managed-record-types",
            "gateway-namespace",
            "crd-source-apiversion",
            "crd-source-kind",
            "interval",
            "kubeconfig",
            "aws-assume-role",
            "zone",
            "dns");
    private static final String VARIABLE_PREFIX = "EXTERNAL_DNS_";
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([\\w.-]+)\\)");
    private static final Pattern SHELL_VARIABLE = Pattern.compile("\\$\\{?([A-Za-z_]\\w*)}?");
    private static final Pattern SHELL_WORD = Pattern.compile("(?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++");
    private static final int MOST_VALUES = 500;

    private ControllerFlags() {}

    static boolean isUnknown(String value) {
        return value.contains("$(");
    }

    static Map<String, List<String>> of(JsonNode container, String namespace) {
        Map<String, String> variables = variables(container, namespace);
        Map<String, List<String>> flags = ofVariables(variables);
        // An argument wins over the variable.
        flags.putAll(ofArguments(container, variables));
        return flags;
    }

    static Controller.FlagSources sources(JsonNode container, String namespace) {
        Map<String, String> variables = variables(container, namespace);
        Set<String> arguments = ofArguments(container, variables).keySet();
        return new Controller.FlagSources(
                !container.path("args").isEmpty() && !isScript(command(container)),
                ofVariables(variables).keySet().stream()
                        .filter(flag -> !arguments.contains(flag))
                        .toList(),
                ObjectFields.items(container.path("envFrom"))
                        .filter(source -> mayHoldFlags(source.path("prefix").asText("")))
                        .map(source -> source.has("secretRef")
                                ? "Secret " + source.at("/secretRef/name").asText()
                                : "ConfigMap " + source.at("/configMapRef/name").asText())
                        .toList());
    }

    private static boolean mayHoldFlags(String prefix) {
        return VARIABLE_PREFIX.startsWith(prefix) || prefix.startsWith(VARIABLE_PREFIX);
    }

    private static Map<String, List<String>> ofArguments(JsonNode container, Map<String, String> variables) {
        List<String> words =
                words(container).stream().map(word -> expand(word, variables)).toList();
        Map<String, List<String>> flags = new TreeMap<>();
        for (int i = 0; i < words.size(); i++) {
            if (!words.get(i).startsWith("--")) {
                continue;
            }
            List<String> parts =
                    Splitter.on('=').limit(2).splitToList(words.get(i).substring(2));
            String flag = parts.get(0);
            if (parts.size() == 2) {
                add(flags, flag, parts.get(1));
            } else if (SWITCHES.contains(flag)) {
                add(flags, flag, "true");
            } else if (flag.startsWith("no-") && SWITCHES.contains(flag.substring(3))) {
                add(flags, flag.substring(3), "false");
            } else if (i + 1 < words.size() && !words.get(i + 1).startsWith("--")) {
                add(flags, flag, words.get(i + 1));
            }
        }
        return flags;
    }

    /** Each line of a variable is one value. */
    private static Map<String, List<String>> ofVariables(Map<String, String> variables) {
        Map<String, List<String>> flags = new TreeMap<>();
        variables.forEach((variable, value) -> {
            if (variable.startsWith(VARIABLE_PREFIX)) {
                String flag = CaseFormat.UPPER_UNDERSCORE.to(
                        CaseFormat.LOWER_HYPHEN, variable.substring(VARIABLE_PREFIX.length()));
                value.lines().forEach(line -> add(flags, flag, line));
            }
        });
        return flags;
    }

    private static void add(Map<String, List<String>> flags, String flag, String value) {
        if (SWITCHES.contains(flag)) {
            boolean on = Set.of("1", "t", "true").contains(value.toLowerCase(Locale.ROOT));
            flags.put(flag, List.of(isUnknown(value) ? value : String.valueOf(on)));
        } else if (VALUED.contains(flag) && flags.getOrDefault(flag, List.of()).size() < MOST_VALUES) {
            flags.computeIfAbsent(flag, unused -> new ArrayList<>()).add(value);
        }
    }

    private static List<String> command(JsonNode container) {
        List<String> words = new ArrayList<>(ObjectFields.texts(container.path("command")));
        words.addAll(ObjectFields.texts(container.path("args")));
        return words;
    }

    private static boolean isScript(List<String> command) {
        return command.size() >= 3
                && command.get(0).endsWith("sh")
                && command.get(1).matches("-[a-z]*c");
    }

    /** The command and its arguments, with the script of {@code sh -c} taken apart. */
    private static List<String> words(JsonNode container) {
        List<String> words = command(container);
        if (!isScript(words)) {
            return words;
        }
        return SHELL_WORD
                .matcher(SHELL_VARIABLE.matcher(words.get(2)).replaceAll("\\$($1)"))
                .results()
                .map(word -> CharMatcher.anyOf("\"'").removeFrom(word.group()))
                .toList();
    }

    private static Map<String, String> variables(JsonNode container, String namespace) {
        Map<String, String> variables = new HashMap<>();
        for (JsonNode variable : container.path("env")) {
            String name = variable.path("name").asText();
            if (variable.at("/valueFrom/fieldRef/fieldPath").asText().equals("metadata.namespace")) {
                variables.put(name, namespace);
            } else if (variable.hasNonNull("valueFrom")) {
                variables.put(name, "$(" + name + ")");
            } else {
                variables.put(name, expand(variable.path("value").asText(""), variables));
            }
        }
        return variables;
    }

    private static String expand(String text, Map<String, String> variables) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        reference.group(1) == null
                                ? "$"
                                : variables.getOrDefault(reference.group(1), reference.group())));
    }
}
