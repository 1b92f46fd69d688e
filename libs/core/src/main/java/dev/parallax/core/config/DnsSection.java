package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code dns}. */
final class DnsSection {
    private static final Pattern DS = Pattern.compile(
            "\\.\\s+(?:\\d+\\s+)?(?:IN\\s+)?DS\\s+(\\d{1,5})\\s+(\\d{1,3})\\s+(\\d{1,3})\\s+([0-9A-F\\s]+)",
            Pattern.CASE_INSENSITIVE);
    // SHA-1 (RFC 4034), SHA-256 (RFC 4509) and SHA-384 (RFC 6605).
    private static final Map<Integer, Integer> DIGITS_BY_DIGEST_TYPE = Map.of(1, 40, 2, 64, 4, 96);

    private DnsSection() {}

    static Configuration.Dns read(Setting section) {
        section.hasKeys("root-servers", "trust-anchors", "redirects");
        return new Configuration.Dns(
                section.get("root-servers").list(ResolvConfFile::server),
                section.get("trust-anchors").list(DnsSection::trustAnchor),
                section.get("redirects")
                        .map("{192.0.2.53: \"127.0.0.1:5301\"}", DnsSection::address, ResolvConfFile::server));
    }

    private static InetAddress address(String text) {
        if (!InetAddresses.isInetAddress(text)) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not an IP address; write it like 192.0.2.53, without a port");
        }
        return InetAddresses.forString(text);
    }

    private static String trustAnchor(String text) {
        Matcher ds = DS.matcher(text.strip());
        if (!ds.matches() || Integer.parseInt(ds.group(1)) > 65_535 || Integer.parseInt(ds.group(2)) > 255) {
            throw new IllegalArgumentException(
                    Wording.quoted(text)
                            + " is not a DS record of the root; write '. DS KEY-TAG ALGORITHM DIGEST-TYPE DIGEST', with the digest in hex");
        }
        Integer digits = DIGITS_BY_DIGEST_TYPE.get(Integer.parseInt(ds.group(3)));
        if (digits == null) {
            throw new IllegalArgumentException("digest type " + ds.group(3) + " is not known; accepted: 1, 2, 4");
        }
        String digest = CharMatcher.whitespace().removeFrom(ds.group(4));
        if (digest.length() != digits) {
            throw new IllegalArgumentException("a digest of type " + ds.group(3) + " has " + digits
                    + " hex digits, and this one has " + digest.length());
        }
        return String.join(" ", ". DS", ds.group(1), ds.group(2), ds.group(3), digest);
    }
}
