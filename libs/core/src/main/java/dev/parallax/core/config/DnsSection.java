package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import dev.parallax.core.config.Configuration.Dns;
import dev.parallax.core.dns.ServerAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;

/** Declares and reads {@code dns}. */
final class DnsSection {
    private static final Pattern DS = Pattern.compile(
            "\\.\\s+(?:\\d+\\s+)?(?:IN\\s+)?DS\\s+(\\d{1,5})\\s+(\\d{1,3})\\s+(\\d{1,3})\\s+([0-9A-F\\s]+)",
            Pattern.CASE_INSENSITIVE);
    // SHA-1 (RFC 4034), SHA-256 (RFC 4509) and SHA-384 (RFC 6605).
    private static final Map<Integer, Integer> DIGITS_BY_DIGEST_TYPE = Map.of(1, 40, 2, 64, 4, 96);

    private static final Form<String> TRUST_ANCHOR = Form.stated(
            DnsSection::trustAnchor, () -> Form.pattern("^\\.\\s.*[Dd][Ss]\\s").put("type", "string"));
    private static final Form<Map<InetAddress, ServerAddress>> SERVERS_BY_ADDRESS = Form.map(
            setting -> setting.map("{192.0.2.53: \"127.0.0.1:5301\"}", DnsSection::address, ResolvConfFile::server),
            InetAddresses::toAddrString,
            FlowStyle.BLOCK,
            definitions -> SchemaDefinitions.json("{'type': ['object', 'null']}")
                    .set("additionalProperties", Forms.SERVER.shape().schema(definitions)));

    private static final ValueKey<Dns, List<ServerAddress>> ROOT_SERVERS =
            Key.list("root-servers", Forms.SERVER, Dns::rootServers, "Where traces start. The default is IANA's.");
    private static final ValueKey<Dns, List<String>> TRUST_ANCHORS = Key.list(
            "trust-anchors",
            TRUST_ANCHOR,
            Dns::trustAnchors,
            "The root's DS records. The default is IANA's, unless root-servers is set. Without any, DNSSEC is not checked.");
    private static final ValueKey<Dns, Map<InetAddress, ServerAddress>> REDIRECTS = Key.of(
            "redirects",
            SERVERS_BY_ADDRESS,
            Dns::redirects,
            "Where to really reach the name server at an address; for tests.");

    static final Form<Dns> FORM = new KeySet<Dns>("dns", List.of(ROOT_SERVERS, TRUST_ANCHORS, REDIRECTS))
            .readBy(section ->
                    new Dns(ROOT_SERVERS.read(section), TRUST_ANCHORS.read(section), REDIRECTS.read(section)));

    private DnsSection() {}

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
