package dev.parallax.core.config;

import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The receiver {@code slack}: an app if it has a token or a channel, and otherwise an incoming webhook. */
final class SlackType extends ReceiverType<Receiver> {
    private static final ValueKey<Receiver, Secret> TOKEN = Key.of(
            "token",
            Forms.CREDENTIAL,
            slack -> slack instanceof Receiver.SlackApp app ? app.token() : null,
            "A bot token with the scope chat:write.");
    private static final ValueKey<Receiver, String> CHANNEL = Key.of(
            "channel",
            // Without quotes, #dns is a comment and leaves the key empty.
            Forms.WORDS.withSchema(definitions -> SchemaDefinitions.json("{'type': ['string', 'number']}")),
            slack -> slack instanceof Receiver.SlackApp app ? app.channel() : null,
            "With a token: the channel's id, or its name in quotes, as in \"#dns\".");
    private static final ValueKey<Receiver, Secret> URL = Key.of(
            "url",
            Forms.SECRET_URL,
            slack -> slack.urls().get(0),
            "The incoming webhook. With a token, what precedes /chat.postMessage.");
    private static final ValueKey<Receiver, Secret> API_URL =
            URL.alsoNamed("endpoint", "With a token: the same as url.");

    SlackType() {
        super("slack", Receiver.class, List.of(TOKEN, CHANNEL, API_URL));
    }

    @Override
    boolean covers(Object entry) {
        return entry instanceof Receiver.Slack || entry instanceof Receiver.SlackApp;
    }

    @Override
    String rules() {
        return """
                {'dependencies': {'token': ['channel'], 'channel': ['token'], 'endpoint': ['token']},
                 'anyOf': [{'required': ['url']}, {'required': ['token']}]}""";
    }

    @Override
    List<Key<Receiver>> keysOf(Setting entry) {
        return isApp(entry) ? keys() : List.of(URL, TOKEN, CHANNEL);
    }

    @Override
    Optional<Receiver> read(String name, Setting entry) {
        if (!isApp(entry)) {
            return URL.required("an incoming webhook's URL, or else 'token' and 'channel'")
                    .find(entry)
                    .map(url -> new Receiver.Slack(name, url));
        }
        Optional<Secret> token = TOKEN.required(
                        "a bot token with the scope chat:write; an incoming webhook takes no 'channel'")
                .find(entry);
        Optional<String> channel = CHANNEL.required("the channel's id, or its name in quotes, as in \"#dns\"")
                .find(entry);
        Secret api = API_URL.in(entry).as(SlackType::slackApi).orElse(Receiver.SlackApp.STANDARD_URL);
        return token.flatMap(given -> channel.map(where -> new Receiver.SlackApp(name, given, where, api)));
    }

    private static boolean isApp(Setting entry) {
        return TOKEN.in(entry).isGiven() || CHANNEL.in(entry).isGiven();
    }

    private static Secret slackApi(String text) {
        URI url = Forms.endpoint(text);
        if (url.getHost().equalsIgnoreCase("hooks.slack.com")) {
            throw new IllegalArgumentException("is an incoming webhook; give either it, or 'token' and 'channel'");
        }
        return new Secret(url.toString());
    }
}
