package dev.parallax.channels.send;

import com.google.common.base.CharMatcher;
import dev.parallax.core.config.Secret;
import java.util.regex.Pattern;

/** Completes the URL of a server to that of one of its API's routes. */
public final class Urls {
    private static final CharMatcher AFTER_PATH = CharMatcher.anyOf("?#");
    private static final Pattern WITH_PATH = Pattern.compile("^[^/]+//[^/?#]+/[^?#]");

    private Urls() {}

    public static boolean hasPath(Secret url) {
        return WITH_PATH.matcher(url.revealed()).find();
    }

    /** Adds the route to the path, unless it is there already. A query stays. */
    public static Secret endingIn(Secret url, String route) {
        String text = url.revealed();
        int end = AFTER_PATH.matchesAnyOf(text) ? AFTER_PATH.indexIn(text) : text.length();
        String start = CharMatcher.is('/').trimTrailingFrom(text.substring(0, end));
        return new Secret((start.endsWith(route) ? start : start + route) + text.substring(end));
    }
}
