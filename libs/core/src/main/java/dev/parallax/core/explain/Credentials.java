package dev.parallax.core.explain;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes credentials before anything is read, since a part of a password can pass for a host and be sent to DNS. */
final class Credentials {
    private static final String KEYS = "password|passwd|pwd|secret|token|apikey|api_key|api-key|authorization";
    private static final Keywords ANY_KEY = Keywords.of(KEYS);
    private static final Pattern SETTING = Pattern.compile("(?i)((?:" + KEYS + ")[\"']? ?[=:] ?)(?:bearer |basic )?"
            + "(\"[^\"]{0,500}+\"|'[^']{0,500}+'|[^\\s\"']++)");
    private static final Pattern WORD = Pattern.compile("[^\\s\"<>]++");
    private static final Pattern USER_AND_PASSWORD = Pattern.compile("[^:/?#@]*+:(?!\\d{1,5}+(?:[/?#,]|$))");
    private static final Pattern USER = Pattern.compile("[^/?#@]*+@");
    private static final Pattern WHOLE_HOST = Pattern.compile("([\\w.-]{1,253}+)(?::\\d{1,5}+)?+(?:[/?#',)]|$)");

    private Credentials() {}

    static String removeFrom(String line) {
        String rest = line.indexOf('@') < 0
                ? line
                : WORD.matcher(line).replaceAll(word -> Matcher.quoteReplacement(withoutUser(word.group())));
        // Only a value with a dot can pass for a host. Another may be a message, after a host such as vault-token.
        return ANY_KEY.areIn(rest.toLowerCase(Locale.ROOT))
                ? SETTING.matcher(rest).replaceAll(setting -> setting.group(2).contains(".") ? "$1" : "$0")
                : rest;
    }

    /** Passwords are seldom escaped as they should be, and may hold a slash or an at sign. */
    private static String withoutUser(String word) {
        int scheme = word.indexOf("://");
        int start = scheme >= 0 ? scheme + "://".length() : word.startsWith("'") ? 1 : 0;
        String rest = word.substring(start);
        if (rest.indexOf('@') < 0
                || !(USER_AND_PASSWORD.matcher(rest).lookingAt()
                        || (scheme >= 0 && USER.matcher(rest).lookingAt()))) {
            return word;
        }
        int end = rest.lastIndexOf('@');
        Matcher host = WHOLE_HOST.matcher(rest);
        for (int at = rest.indexOf('@'); at < end; at = rest.indexOf('@', at + 1)) {
            // What follows is a path or a query with an at sign of its own, as in /@scope/package.
            if (host.region(at + 1, rest.length()).lookingAt() && Hosts.standsAlone(host.group(1))) {
                end = at;
            }
        }
        return word.substring(0, start) + rest.substring(end + 1);
    }
}
