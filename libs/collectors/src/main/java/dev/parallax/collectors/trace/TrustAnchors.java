package dev.parallax.collectors.trace;

import dev.parallax.core.config.Configuration;
import java.io.IOException;
import java.util.List;
import org.xbill.DNS.DClass;
import org.xbill.DNS.DSRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.Type;

/** The root's DS records, from which every chain of trust starts. */
final class TrustAnchors {
    /** IANA's KSK-2017 and KSK-2024. */
    private static final List<String> IANA = List.of(
            ". DS 20326 8 2 E06D44B80B8F1D39A95C0B0D7C65D08458E880409BBC683457104237C7F8EC8D",
            ". DS 38696 8 2 683D2D0ACB8C9B712A1948B27F741219298D0A450D612C483AF444A4C0FB2B16");

    private TrustAnchors() {}

    /** None for other root servers than IANA's, unless they are configured too. */
    static List<DSRecord> of(Configuration.Dns dns) {
        return (dns.trustAnchors().isEmpty() && dns.rootServers().isEmpty() ? IANA : dns.trustAnchors())
                .stream().map(TrustAnchors::parse).toList();
    }

    private static DSRecord parse(String anchor) {
        try {
            return (DSRecord) Record.fromString(
                    org.xbill.DNS.Name.root,
                    Type.DS,
                    DClass.IN,
                    0,
                    anchor.replaceFirst("(?is).*?\\bDS\\s+", ""),
                    org.xbill.DNS.Name.root);
        } catch (IOException e) {
            throw new IllegalArgumentException("'" + anchor + "' is not a DS record", e);
        }
    }
}
