package dev.parallax.collectors.trace;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.watch.AddressRange;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;

/** Addresses that lead into a probe's own host or network, and so are no public name server's (RFC 6890). */
final class PrivateAddresses {
    /** Besides those of {@link SpecialAddresses#isPrivate}. */
    private static final List<AddressRange> RANGES = ranges(
            "0.0.0.0/8",
            // Azure's resolver and host agent, which every virtual network has at this public address.
            "168.63.129.16/32",
            "192.0.0.0/24",
            "224.0.0.0/3",
            // Unspecified, loopback, and the obsolete forms that hold an IPv4 address.
            "::/64",
            "64:ff9b:1::/48",
            "ff00::/8");

    private static final List<AddressRange> NAT64 = ranges("64:ff9b::/96");

    private PrivateAddresses() {}

    static boolean contain(InetAddress address) {
        // Made anew from its text, an IPv4-mapped address is the IPv4 address that it stands for.
        if (SpecialAddresses.isPrivate(InetAddresses.forString(InetAddresses.toAddrString(address)))
                || isIn(RANGES, address)) {
            return true;
        }
        if (!(address instanceof Inet6Address v6)) {
            return false;
        }
        // A gateway would pass the query on to the IPv4 address inside.
        if (isIn(NAT64, v6)) {
            return contain(
                    InetAddresses.fromInteger(InetAddresses.toBigInteger(v6).intValue()));
        }
        return InetAddresses.hasEmbeddedIPv4ClientAddress(v6)
                && contain(InetAddresses.getEmbeddedIPv4ClientAddress(v6));
    }

    /** In text an IPv4-mapped address is read as the IPv4 address that it stands for. */
    private static boolean isIn(List<AddressRange> ranges, InetAddress address) {
        String text = InetAddresses.toAddrString(address);
        return ranges.stream().anyMatch(range -> range.contains(text));
    }

    private static List<AddressRange> ranges(String... texts) {
        return Stream.of(texts)
                .map(text -> AddressRange.parse(text).orElseThrow())
                .toList();
    }
}
