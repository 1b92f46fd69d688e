package dev.parallax.core.dns;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import java.net.IDN;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name as a person gives it: typed, or pasted from a browser or a log.
 *
 * @param absolute whether it ended in a dot, which switches the search list off
 */
public record TypedName(Name name, boolean absolute) {
    private static final int LONGEST_LABEL = 63;
    private static final int LONGEST_TEXT = 8192;
    private static final int LONGEST_SHOWN = 80;
    private static final CharMatcher WRAPPING =
            CharMatcher.whitespace().or(CharMatcher.anyOf("\"'`\u2018\u2019\u201c\u201d\u200b\ufeff"));
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher LEGAL =
            CharMatcher.inRange('a', 'z').or(DIGIT).or(CharMatcher.anyOf("-_"));
    private static final CharMatcher END_OF_AUTHORITY = CharMatcher.anyOf("/?#");
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.:-]*://");
    // IDNA2003, which the JDK follows, maps these away, and so would name another domain than a browser does.
    private static final CharMatcher DEVIATION = CharMatcher.anyOf("\u00df\u1e9e\u03c2\u200c\u200d");

    /**
     * Reads a name, a host with a port, or a URL.
     *
     * @throws IllegalArgumentException with the cause and a remedy
     */
    public static TypedName parse(String text) {
        String host = host(text);
        if (host.isEmpty()) {
            throw new IllegalArgumentException("the name is empty; write one like www.example.com");
        }
        if (InetAddresses.isInetAddress(host)) {
            throw refused(
                    host,
                    "is an IP address, not a name; give the name that should resolve to it, or use type PTR for its reverse record");
        }
        String ascii = ascii(host).toLowerCase(Locale.ROOT);
        Name name = Name.of(ascii);
        checkLabels(host, name);
        return new TypedName(name, ascii.endsWith("."));
    }

    /** As {@link #parse(String)}, but for PTR an IP address stands for its reverse name. */
    public static TypedName parse(String text, RecordType type) {
        if (type == RecordType.PTR) {
            String host = host(text);
            if (InetAddresses.isInetAddress(host)) {
                return new TypedName(reverse(InetAddresses.forString(host)), true);
            }
        }
        return parse(text);
    }

    private static Name reverse(InetAddress address) {
        if (address instanceof Inet4Address) {
            List<String> octets = Splitter.on('.').splitToList(address.getHostAddress());
            return new Name(String.join(".", Lists.reverse(octets)) + ".in-addr.arpa");
        }
        List<String> nibbles =
                Splitter.fixedLength(1).splitToList(HexFormat.of().formatHex(address.getAddress()));
        return new Name(String.join(".", Lists.reverse(nibbles)) + ".ip6.arpa");
    }

    private static String host(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException(
                    "the name has " + text.length() + " characters; DNS allows at most " + Name.LONGEST);
        }
        String host = WRAPPING.trimFrom(text);
        Matcher scheme = SCHEME.matcher(host);
        if (scheme.lookingAt()) {
            host = host.substring(scheme.end());
            int end = END_OF_AUTHORITY.indexIn(host);
            host = end < 0 ? host : host.substring(0, end);
            host = host.substring(host.lastIndexOf('@') + 1);
        }
        int colon = host.lastIndexOf(':');
        boolean portAfterColon =
                colon > 0 && colon < host.length() - 1 && DIGIT.matchesAllOf(host.substring(colon + 1));
        if (portAfterColon && (host.indexOf(':') == colon || host.charAt(colon - 1) == ']')) {
            host = host.substring(0, colon);
        }
        return host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
    }

    private static String ascii(String host) {
        if (CharMatcher.ascii().matchesAllOf(host)) {
            return host;
        }
        if (host.indexOf('\ufffd') >= 0) {
            throw refused(host, "has bytes that are not UTF-8; save it as UTF-8, or write its xn-- form");
        }
        if (DEVIATION.matchesAnyOf(host)) {
            throw refused(host, "has two ASCII forms (IDNA 2003 and 2008); write the one you mean, with xn--");
        }
        try {
            return IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
        } catch (IllegalArgumentException e) {
            throw refused(host, "is not a valid international name; check its labels, or write its xn-- form");
        }
    }

    private static void checkLabels(String host, Name name) {
        if (name.text().length() > Name.LONGEST) {
            throw refused(host, "has " + name.text().length() + " characters; DNS allows at most " + Name.LONGEST);
        }
        List<String> labels = name.labels();
        if (labels.isEmpty() || labels.contains("")) {
            throw refused(host, "has an empty label; remove the extra dot, as in www.example.com");
        }
        boolean wildcard = labels.size() > 1 && labels.get(0).equals("*");
        for (String label : labels.subList(wildcard ? 1 : 0, labels.size())) {
            int illegal = LEGAL.negate().indexIn(label);
            if (illegal >= 0) {
                throw refused(
                        host,
                        "has " + describe(label.charAt(illegal))
                                + " in it; give one name of letters, digits, hyphens, underscores and dots, or a whole URL");
            }
            if (label.length() > LONGEST_LABEL) {
                throw refused(
                        host, "has a label of " + label.length() + " characters; DNS allows at most " + LONGEST_LABEL);
            }
        }
        // RFC 3696 section 2: no top-level domain is all digits, so this is a mistyped address.
        if (DIGIT.matchesAllOf(labels.get(labels.size() - 1))) {
            throw refused(host, "is neither a name nor a valid IP address; a name cannot end in a number");
        }
    }

    private static String describe(char illegal) {
        if (illegal == ' ') {
            return "a space";
        }
        return Character.isISOControl(illegal) ? "a tab or control character" : "'" + illegal + "'";
    }

    private static IllegalArgumentException refused(String host, String reason) {
        String shown = host.length() > LONGEST_SHOWN ? host.substring(0, LONGEST_SHOWN) + "..." : host;
        return new IllegalArgumentException("'" + CharMatcher.javaIsoControl().replaceFrom(shown, '?') + "' " + reason);
    }

    @Override
    public String toString() {
        return absolute ? name.absolute() : name.text();
    }
}
