package dev.parallax.core.explain;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What well-known lines mean. A note repeats nothing of the text but words that its pattern has matched exactly. */
final class Meanings {
    /**
     * One kind of line.
     *
     * @param note may refer to the pattern's groups
     * @param complete whether the line needs no name, so that dotted words in it are none
     */
    record Meaning(Keywords keywords, Pattern pattern, String note, boolean complete) {
        /** For a line that any of the keywords identifies. */
        Meaning(String keywords, boolean complete, String note) {
            this(keywords, "^", complete, note);
        }

        Meaning(String keywords, String regex, boolean complete, String note) {
            this(Keywords.of(keywords), Pattern.compile(regex, Pattern.CASE_INSENSITIVE), note, complete);
        }

        Optional<String> of(String line, String lowerCase) {
            if (!keywords.areIn(lowerCase)) {
                return Optional.empty();
            }
            Matcher match = pattern.matcher(line);
            return match.find() ? Optional.of(filledIn(match)) : Optional.empty();
        }

        private String filledIn(Matcher match) {
            StringBuilder replaced = new StringBuilder();
            int start = match.start();
            match.appendReplacement(replaced, note);
            return replaced.substring(start);
        }
    }

    static final String ASK_FOR_NAME =
            "The text holds no name to look up. Supply the name that fails, from the program's"
                    + " settings or the lines around this one: `parallax check NAME`.";

    private static final String IN_CLUSTER =
            " `parallax check --config FILE` confirms it, given a vantage with kubernetes.";

    /** Worth saying whether or not the text has names. */
    static final List<Meaning> ALWAYS = List.of(
            new Meaning(
                    "(null)",
                    "can't resolve '\\(null\\)'",
                    true,
                    "BusyBox's \"can't resolve '(null)'\" is harmless: its nslookup prints that in place of the server's"
                            + " name. Only the lines after it count."),
            new Meaning(
                    "203.0.113.123|fd00:dead:add::",
                    "(?<![\\d.])203\\.0\\.113\\.123(?!\\d)|fd00:dead:add::",
                    false,
                    "$0 is the placeholder that kops puts into a new cluster's records, until dns-controller replaces it"
                            + " (placeholder-record). The name is usually api.CLUSTER, the server in your kubeconfig."),
            new Meaning(
                    "system:serviceaccount:",
                    "User \"(system:serviceaccount:[a-z0-9.:-]{1,320}+)\" cannot ([a-z]{1,20}+) (?:resource \")?+([a-z0-9./-]{1,100}+)",
                    true,
                    "Kubernetes does not allow $1 to $2 $3. A DNS controller with that account publishes no records"
                            + " (controller-rbac-denied): grant the verb in its ClusterRole, and see that the binding"
                            + " names the account's namespace." + IN_CLUSTER),
            new Meaning(
                    "loop",
                    "plugin/loop: |Loop \\([^)]{1,120}+\\) detected for zone",
                    true,
                    "CoreDNS forwards queries to itself, and exits (cluster-dns-misconfigured). Its upstream is probably"
                            + " a loopback address such as 127.0.0.53, from the node's resolv.conf: forward to a real"
                            + " resolver." + IN_CLUSTER),
            new Meaning(
                    "no hosted zone matching",
                    false,
                    "external-dns sees no hosted zone for the record: the zone is missing, or a filter hides it"
                            + " (controller-filter-excludes)."),
            new Meaning(
                    "owner id does not match",
                    false,
                    "external-dns leaves the record alone, since its TXT record names another owner (record-not-owned)."),
            new Meaning(
                    "failed to list hosted zones|when submitting change batch|not authorized to perform: route53:",
                    true,
                    "The DNS controller's call to the cloud failed (controller-cloud-error): look at its credentials,"
                            + " its IAM policy and throttling." + IN_CLUSTER),
            new Meaning(
                    "no resolver defined to resolve",
                    false,
                    "nginx sent no query: a name in a variable needs a resolver directive in its configuration."),
            new Meaning(
                    "enotfound|eai_again|unknownhost|resolve host|lookup ",
                    "(?:ENOTFOUND|EAI_AGAIN|UnknownHostException:|resolve host:|lookup) (undefined|null|None|https?)(?![\\w.-]|://)",
                    false,
                    "The program took \"$1\" for its host, so the setting that should hold the host is empty or holds a"
                            + " whole URL. DNS is not at fault."));

    /** For a text without names. */
    static final List<Meaning> NAMELESS = List.of(
            new Meaning(
                    "communications error|no servers could be reached|resolving timed out|dns request timed out|:53: i/o|:53: read|:53: connect",
                    false,
                    "The resolver did not reply: it is down, or the way to its port 53 is blocked (resolver-unreachable)."),
            new Meaning(
                    "temporary failure in name|eai_again|servfail|server misbehaving|errno -3]",
                    false,
                    "The lookup got no usable reply: the resolver was silent, refused, or could not reach the name's"
                            + " servers. The name may well exist."),
            new Meaning(
                    "name or service not known|nodename nor servname|no such host|name does not resolve|enotfound|nxdomain"
                            + "|eai_noname|no address associated|unknownhost|name_not_resolved|getaddrinfo failed",
                    false,
                    "A lookup found no address: for that program's resolver, the name does not exist or has no such"
                            + " record."));

    private Meanings() {}

    static boolean needsNoName(String line) {
        String lowerCase = line.toLowerCase(Locale.ROOT);
        return ALWAYS.stream()
                .anyMatch(meaning ->
                        meaning.complete && meaning.of(line, lowerCase).isPresent());
    }

    static List<String> of(String line, List<Meaning> meanings) {
        String lowerCase = line.toLowerCase(Locale.ROOT);
        return meanings.stream()
                .flatMap(meaning -> meaning.of(line, lowerCase).stream())
                .toList();
    }
}
