package dev.parallax.core.watch;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Optional;

/** An address, or a range in CIDR notation. */
public record AddressRange(InetAddress base, int prefix) {
    /** Empty if the text is neither. */
    public static Optional<AddressRange> parse(String text) {
        int slash = text.indexOf('/');
        String address = slash < 0 ? text : text.substring(0, slash);
        if (!InetAddresses.isInetAddress(address)) {
            return Optional.empty();
        }
        InetAddress base = InetAddresses.forString(address);
        return Optional.ofNullable(slash < 0 ? Integer.valueOf(bits(base)) : Ints.tryParse(text.substring(slash + 1)))
                .filter(prefix -> prefix >= 0 && prefix <= bits(base))
                .map(prefix -> new AddressRange(base, prefix));
    }

    public boolean contains(String address) {
        if (!InetAddresses.isInetAddress(address)) {
            return false;
        }
        InetAddress other = InetAddresses.forString(address);
        return bits(other) == bits(base) && network(other).equals(network(base));
    }

    private BigInteger network(InetAddress address) {
        return InetAddresses.toBigInteger(address).shiftRight(bits(address) - prefix);
    }

    private static int bits(InetAddress address) {
        return address instanceof Inet4Address ? 32 : 128;
    }
}
