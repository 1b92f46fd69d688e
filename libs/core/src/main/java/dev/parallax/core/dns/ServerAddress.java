package dev.parallax.core.dns;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;

/** Where a DNS server listens. */
public record ServerAddress(InetAddress ip, int port) {
    public static final int DNS_PORT = 53;

    /** Reads 192.0.2.1, 192.0.2.1:5353, 2001:db8::1 or [2001:db8::1]:5353, and never looks a name up. */
    @JsonCreator
    public static ServerAddress parse(String text) {
        try {
            HostAndPort parts = HostAndPort.fromString(text.strip());
            int port = parts.getPortOrDefault(DNS_PORT);
            if (port == 0) {
                throw new IllegalArgumentException("port 0");
            }
            return new ServerAddress(InetAddresses.forString(parts.getHost()), port);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text
                            + "' is not an IP address with an optional port; write it like 192.0.2.1, 192.0.2.1:5353 or [2001:db8::1]:53",
                    e);
        }
    }

    public String host() {
        return InetAddresses.toAddrString(ip);
    }

    @JsonValue
    @Override
    public String toString() {
        return port == DNS_PORT ? host() : InetAddresses.toUriString(ip) + ":" + port;
    }
}
