package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Severity;
import java.net.IDN;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads {@code receivers} and {@code routes}. */
record AlertingSections(List<Receiver> receivers, List<Route> routes) {
    static final AlertingSections NONE = new AlertingSections(List.of(), List.of());

    private static final List<String> TYPES = List.of("slack", "webhook");
    private static final Function<String, Severity> SEVERITY = Forms.oneOf(Severity.values(), Severity::word);

    static AlertingSections read(Setting receiversSection, Setting routesSection) {
        UniqueNames names = new UniqueNames();
        List<Receiver> receivers = receiversSection.items().stream()
                .flatMap(entry -> receiver(entry, names).stream())
                .toList();
        List<Route> routes = routesSection.items().stream()
                .filter(entry -> entry.hasKeys("match", "receivers"))
                .map(entry -> new Route(
                        match(entry.get("match")),
                        entry.get("receivers")
                                .required("the names of one or more receivers")
                                .list(text -> listed(text, names.all()))))
                .toList();
        return new AlertingSections(receivers, routes);
    }

    private static Optional<Receiver> receiver(Setting entry, UniqueNames names) {
        if (!entry.isMapping()) {
            entry.error("expected 'key: value' pairs, as in {name: ops, type: slack, url: \"${SLACK_WEBHOOK_URL}\"}");
            return Optional.empty();
        }
        Optional<String> name = entry.get("name").required("a name such as ops").as(Forms::name);
        name.ifPresent(given -> names.add(given, entry.get("name")));
        return entry.get("type")
                .required("slack or webhook")
                .as(AlertingSections::type)
                .flatMap(
                        type -> type.equals("slack") ? slack(name.orElse(""), entry) : webhook(name.orElse(""), entry));
    }

    private static String type(String text) {
        String type = text.strip().toLowerCase(Locale.ROOT);
        if (!TYPES.contains(type)) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not supported; " + Wording.choices(text, TYPES));
        }
        return type;
    }

    private static Optional<Receiver> slack(String name, Setting entry) {
        for (String key : List.of("token", "channel")) {
            if (entry.get(key).isGiven()) {
                entry.get(key)
                        .error("Slack by token and channel is not supported; give only an incoming webhook's 'url'");
                return Optional.empty();
            }
        }
        entry.hasKeys("name", "type", "url");
        return url(entry).map(url -> new Receiver.Slack(name, url));
    }

    private static Optional<Receiver> webhook(String name, Setting entry) {
        entry.hasKeys("name", "type", "url", "secret");
        Secret secret = entry.get("secret").as(AlertingSections::signingSecret).orElse(null);
        return url(entry).map(url -> new Receiver.Webhook(name, url, secret));
    }

    private static Optional<Secret> url(Setting entry) {
        return entry.get("url")
                .required("the URL to post to")
                .as(text -> new Secret(Forms.endpoint(text).toString()));
    }

    private static Secret signingSecret(String text) {
        String secret = text.strip();
        String key = secret.startsWith("whsec_") ? secret.substring("whsec_".length()) : secret;
        if (key.isEmpty() || !isBase64(key)) {
            throw new IllegalArgumentException(
                    "must be base64, after an optional whsec_; make one with: openssl rand -base64 32");
        }
        return new Secret(secret);
    }

    private static boolean isBase64(String text) {
        try {
            return Base64.getDecoder().decode(text).length > 0;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static String listed(String name, Set<String> receivers) {
        if (!receivers.contains(name)) {
            throw new IllegalArgumentException(Wording.quoted(name) + " is not a listed receiver; "
                    + (receivers.isEmpty() ? "list it under 'receivers'" : Wording.choices(name, receivers)));
        }
        return name;
    }

    private static Route.Match match(Setting match) {
        match.hasKeys("cause", "subject", "scope", "severity", "name", "vantage", "labels");
        return new Route.Match(
                match.get("cause").list(String::strip),
                match.get("subject").list(String::strip),
                match.get("scope").list(String::strip),
                match.get("severity").list(SEVERITY),
                match.get("name").list(AlertingSections::glob),
                match.get("vantage").list(Forms::vantageName),
                Forms.labels(match.get("labels")));
    }

    /** In the form in which incidents hold names. */
    private static String glob(String text) {
        String glob = text.strip();
        return Name.of(CharMatcher.ascii().matchesAllOf(glob) ? glob : IDN.toASCII(glob))
                .text();
    }
}
