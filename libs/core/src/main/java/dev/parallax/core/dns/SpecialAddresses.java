package dev.parallax.core.dns;

import com.google.common.net.InetAddresses;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Set;

/** Addresses whose mere appearance in an answer means something. */
public final class SpecialAddresses {
    /** What kops writes into a record until the real address is known. */
    public static final List<String> PLACEHOLDERS = List.of("203.0.113.123", "fd00:dead:add::");

    /** What block lists answer. */
    public static final Set<String> BLACK_HOLES = Set.of("0.0.0.0", "::", "127.0.0.1", "::1");

    private SpecialAddresses() {}

    /** Whether it stands in for a real address. */
    public static boolean isStandIn(String address) {
        return PLACEHOLDERS.contains(address) || BLACK_HOLES.contains(address);
    }

    /** False for a value that is not an address. */
    public static boolean isPrivate(String value) {
        return InetAddresses.isInetAddress(value) && isPrivate(InetAddresses.forString(value));
    }

    /** Whether it cannot be reached from the internet: RFC 1918, 4193 and 6598, loopback and link-local. */
    public static boolean isPrivate(InetAddress address) {
        byte[] bytes = address.getAddress();
        return address.isSiteLocalAddress()
                || address.isLoopbackAddress()
                || address.isLinkLocalAddress()
                || (address instanceof Inet4Address
                        ? bytes[0] == 100 && (bytes[1] & 0xc0) == 0x40
                        : (bytes[0] & 0xfe) == 0xfc);
    }
}
