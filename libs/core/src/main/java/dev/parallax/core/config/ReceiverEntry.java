package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Reads one entry of {@code receivers}. */
final class ReceiverEntry {
    private static final List<String> TYPES = List.of("slack", "webhook", "pagerduty", "alertmanager");
    private static final CharMatcher VISIBLE_ASCII = CharMatcher.inRange('!', '~');

    private final Setting entry;
    private final String name;

    private ReceiverEntry(Setting entry, String name) {
        this.entry = entry;
        this.name = name;
    }

    static Optional<Receiver> read(Setting entry, UniqueNames names) {
        if (!entry.isMapping()) {
            entry.error("expected 'key: value' pairs, as in {name: ops, type: slack, url: \"${SLACK_WEBHOOK_URL}\"}");
            return Optional.empty();
        }
        Optional<String> name = entry.get("name").required("a name such as ops").as(Forms::name);
        name.ifPresent(given -> names.add(given, entry.get("name")));
        return entry.get("type")
                .required("one of " + String.join(", ", TYPES))
                .as(text -> Forms.oneOf(text, TYPES))
                .flatMap(new ReceiverEntry(entry, name.orElse(""))::ofType);
    }

    private Optional<Receiver> ofType(String type) {
        return switch (type) {
            case "slack" -> entry.get("token").isGiven() || entry.get("channel").isGiven() ? slackApp() : slack();
            case "pagerduty" -> pagerDuty();
            case "alertmanager" -> alertmanager();
            default -> webhook();
        };
    }

    private Optional<Receiver> slack() {
        entry.hasKeys("name", "type", "url", "token", "channel");
        return entry.get("url")
                .required("an incoming webhook's URL, or else 'token' and 'channel'")
                .as(ReceiverEntry::url)
                .map(url -> new Receiver.Slack(name, url));
    }

    private Optional<Receiver> slackApp() {
        entry.hasKeys("name", "type", "token", "channel", "url", "endpoint");
        Optional<Secret> token = entry.get("token")
                .required("a bot token with the scope chat:write; an incoming webhook takes no 'channel'")
                .as(ReceiverEntry::credential);
        Optional<String> channel = entry.get("channel")
                .required("the channel's id, or its name in quotes, as in \"#dns\"")
                .as(String::strip);
        Secret api = otherServer().as(ReceiverEntry::slackApi).orElse(Receiver.SlackApp.STANDARD_URL);
        return token.flatMap(given -> channel.map(where -> new Receiver.SlackApp(name, given, where, api)));
    }

    private Optional<Receiver> webhook() {
        entry.hasKeys("name", "type", "url", "secret", "reminders");
        Secret secret = entry.get("secret").as(ReceiverEntry::signingSecret).orElse(null);
        boolean reminders = entry.get("reminders").as(Forms::flag).orElse(false);
        return entry.get("url")
                .required("the URL to post to")
                .as(ReceiverEntry::url)
                .map(url -> new Receiver.Webhook(name, url, secret, reminders));
    }

    private Optional<Receiver> pagerDuty() {
        entry.hasKeys("name", "type", "routing-key", "url", "endpoint");
        Secret api = otherServer().as(ReceiverEntry::url).orElse(Receiver.PagerDuty.STANDARD_URL);
        return entry.get("routing-key")
                .required("the integration key of an Events API v2 integration")
                .as(ReceiverEntry::credential)
                .map(key -> new Receiver.PagerDuty(name, key, api));
    }

    private Optional<Receiver> alertmanager() {
        entry.hasKeys("name", "type", "url", "urls");
        List<Secret> urls = either("url", "urls")
                .required("Alertmanager's URL, or a list with that of each replica")
                .list(ReceiverEntry::url);
        return Optional.of(new Receiver.Alertmanager(name, urls));
    }

    /** Providers call this key {@code endpoint}, and other receivers {@code url}. */
    private Setting otherServer() {
        return either("url", "endpoint");
    }

    private Setting either(String key, String synonym) {
        if (entry.get(key).isGiven() && entry.get(synonym).isGiven()) {
            entry.get(synonym).error("means the same as '" + key + "'; keep one");
        }
        return entry.get(entry.get(synonym).isGiven() ? synonym : key);
    }

    static Secret url(String text) {
        return new Secret(Forms.endpoint(text).toString());
    }

    private static Secret slackApi(String text) {
        URI url = Forms.endpoint(text);
        if (url.getHost().equalsIgnoreCase("hooks.slack.com")) {
            throw new IllegalArgumentException("is an incoming webhook; give either it, or 'token' and 'channel'");
        }
        return new Secret(url.toString());
    }

    private static Secret credential(String text) {
        if (!VISIBLE_ASCII.matchesAllOf(text.strip())) {
            throw new IllegalArgumentException("has a space or a character that is not ASCII; copy it again");
        }
        return new Secret(text.strip());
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
}
