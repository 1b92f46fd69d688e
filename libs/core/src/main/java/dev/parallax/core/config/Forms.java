package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.parallax.core.dns.ServerAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;

/** The forms of value that several sections share. Each parser throws IllegalArgumentException with a remedy. */
final class Forms {
    private static final int LONGEST_NAME = 63;
    private static final Pattern VANTAGE = Pattern.compile("^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$");
    private static final CharMatcher VISIBLE_ASCII = CharMatcher.inRange('!', '~');
    private static final String URL_PATTERN = "^https?://[^\\s/@]+([/?#]\\S*)?$";

    static final Form<String> TEXT = Form.text(Function.identity());
    /** Text without the blanks around it. */
    static final Form<String> WORDS = Form.text(String::strip);

    static final Form<String> NAME = Form.text(Forms::name);
    static final Form<Secret> CREDENTIAL = Form.text(Forms::credential);
    static final Form<Path> PATH = new Form<>(
            setting -> setting.as(text -> path(text, setting.problems().file())),
            Form.<Path>text(Path::of).shape());
    static final Form<Boolean> FLAG = Form.stated(
                    Forms::flag,
                    () -> SchemaDefinitions.json(
                            "{'enum': [true, false, 'true', 'false', 'yes', 'no', 'on', 'off', null]}"))
            .named("flag");
    static final Form<Integer> POSITIVE_NUMBER = Form.stated(
            Forms::positiveNumber,
            () -> SchemaDefinitions.json(
                    "{'type': ['integer', 'string', 'null'], 'minimum': 1, 'pattern': '^[1-9][0-9]*$'}"));
    static final Form<Duration> DURATION = Form.<Duration>scalar(
                    Durations::parse,
                    Durations::format,
                    definitions -> SchemaDefinitions.anyOf(
                            Form.pattern("^(0|( ?[0-9]+(\\.[0-9]+)? ?(ms|s|m|h|d))+)$", "500ms", "30s", "1h30m"),
                            SchemaDefinitions.json("{'const': 0}"),
                            definitions.variable()))
            .named("duration");
    static final Form<Duration> POSITIVE_DURATION = DURATION.parsedBy(Durations::positive);
    static final Form<Duration> INTERVAL = DURATION.parsedBy(Durations::interval);
    static final Form<URI> URL = Form.matching(Forms::endpoint, URL_PATTERN).named("url");
    static final Form<Secret> SECRET_URL = Form.matching(
                    text -> new Secret(endpoint(text).toString()), URL_PATTERN)
            .named("url");
    static final Form<ServerAddress> SERVER = Form.<ServerAddress>matching(
                    ResolvConfFile::server,
                    "^([0-9]{1,3}(\\.[0-9]{1,3}){3}(:[0-9]+)?|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*(%\\S+)?|\\[[0-9A-Fa-f:.]+(%\\S+)?\\](:[0-9]+)?)$",
                    "192.0.2.1",
                    "192.0.2.1:5353",
                    "[2001:db8::1]:53")
            .named("server");
    static final Form<String> VANTAGE_NAME = Form.stated(
                    Forms::vantageName,
                    () -> SchemaDefinitions.json("{'type': ['string', 'number', 'boolean']}")
                            .put("pattern", VANTAGE.pattern()))
            .named("vantage-name");
    static final Form<Map<String, String>> LABELS = Form.<String, String>map(
                    labels -> labels.map("{team: payments}", Forms::labelKey, Function.identity()),
                    Function.identity(),
                    FlowStyle.FLOW,
                    definitions -> SchemaDefinitions.json("""
                    {'type': ['object', 'null'], 'propertyNames': {'pattern': '^[^=]+$'},
                     'additionalProperties': {'type': ['string', 'number', 'boolean']}}"""))
            .named("labels");

    private Forms() {}

    /** One of the words, in either case. */
    static String oneOf(String text, List<String> words) {
        return words.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Wording.quoted(text) + " is not known; " + Wording.choices(text, words)));
    }

    private static boolean flag(String text) {
        return Set.of("true", "yes", "on").contains(oneOf(text, List.of("true", "false", "yes", "no", "on", "off")));
    }

    private static int positiveNumber(String text) {
        Integer number = Ints.tryParse(text.strip());
        if (number == null || number < 1) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return number;
    }

    /** Commas and equals signs have a meaning where vantages are named. */
    static String vantageName(String text) {
        if (!VANTAGE.matcher(text).matches()) {
            throw new IllegalArgumentException(Wording.quoted(text) + " is not a vantage's name; use up to "
                    + LONGEST_NAME + " letters, digits, dots, hyphens and underscores, and write several as [a, b]");
        }
        return text;
    }

    /** The name of a provider or receiver, which logs and reports show. */
    private static String name(String text) {
        if (text.length() > LONGEST_NAME
                || text.contains("://")
                || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
            throw new IllegalArgumentException(
                    "is not a name; give up to " + LONGEST_NAME + " characters on one line, and no URL");
        }
        return text.strip();
    }

    private static Secret credential(String text) {
        if (!VISIBLE_ASCII.matchesAllOf(text.strip())) {
            throw new IllegalArgumentException("has a space or a character that is not ASCII; copy it again");
        }
        return new Secret(text.strip());
    }

    private static Path path(String text, Path configuration) {
        return text.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), text.substring(2))
                : configuration.toAbsolutePath().resolveSibling(text);
    }

    private static String labelKey(String text) {
        if (text.contains("=")) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " has '=' in it; write a label as {team: payments}");
        }
        return text;
    }

    /** An http or https URL that may be shown. */
    static URI endpoint(String text) {
        return url(text, List.of("https", "http"), "https://host/path");
    }

    /** Never repeats the text, since a URL may be a credential. */
    static URI url(String text, List<String> schemes, String example) {
        String remedy = "; write it like " + example;
        URI url;
        try {
            url = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "is not a URL (" + e.getReason().toLowerCase(Locale.ROOT) + ")" + remedy);
        }
        if (!schemes.contains(Strings.nullToEmpty(url.getScheme()).toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException("the URL's scheme must be " + String.join(" or ", schemes) + remedy);
        }
        if (url.getHost() == null || url.getPort() == 0 || url.getPort() > 65_535) {
            throw new IllegalArgumentException("the URL has no valid host and port" + remedy);
        }
        if (url.getRawUserInfo() != null) {
            throw new IllegalArgumentException("a user and password in the URL are not supported" + remedy);
        }
        return URI.create(url.getScheme().toLowerCase(Locale.ROOT)
                + url.toString().substring(url.getScheme().length()));
    }
}
