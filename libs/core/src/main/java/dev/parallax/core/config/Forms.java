package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The forms of value that several sections share. Each parser throws IllegalArgumentException with a remedy. */
final class Forms {
    private static final int LONGEST_NAME = 63;
    private static final Pattern VANTAGE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

    private Forms() {}

    /** One of the words, in either case. */
    static String oneOf(String text, List<String> words) {
        return words.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Wording.quoted(text) + " is not known; " + Wording.choices(text, words)));
    }

    static <E> Function<String, E> oneOf(E[] values, Function<E, String> word) {
        List<String> words = Arrays.stream(values).map(word).toList();
        return text -> values[words.indexOf(oneOf(text, words))];
    }

    static boolean flag(String text) {
        return Set.of("true", "yes", "on").contains(oneOf(text, List.of("true", "false", "yes", "no", "on", "off")));
    }

    static int positiveNumber(String text) {
        Integer number = Ints.tryParse(text.strip());
        if (number == null || number < 1) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return number;
    }

    /** Commas and equals signs have a meaning where vantages are named. */
    static String vantageName(String text) {
        if (!VANTAGE_NAME.matcher(text).matches()) {
            throw new IllegalArgumentException(Wording.quoted(text) + " is not a vantage's name; use up to "
                    + LONGEST_NAME + " letters, digits, dots, hyphens and underscores, and write several as [a, b]");
        }
        return text;
    }

    /** The name of a provider or receiver, which logs and reports show. */
    static String name(String text) {
        if (text.length() > LONGEST_NAME
                || text.contains("://")
                || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
            throw new IllegalArgumentException(
                    "is not a name; give up to " + LONGEST_NAME + " characters on one line, and no URL");
        }
        return text.strip();
    }

    static Map<String, String> labels(Setting labels) {
        return labels.map("{team: payments}", Forms::labelKey, Function.identity());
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
