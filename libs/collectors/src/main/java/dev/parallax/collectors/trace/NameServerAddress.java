package dev.parallax.collectors.trace;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import java.net.Inet4Address;
import java.util.Collection;
import java.util.List;

/** One address of one name server. */
record NameServerAddress(Name name, ServerAddress address) {
    private static final int MOST_ADDRESSES = 4;

    /** IPv6 only for a server without IPv4: many hosts have an IPv6 route that leads nowhere. */
    static List<NameServerAddress> of(Name name, Collection<String> addresses) {
        List<ServerAddress> all =
                addresses.stream().distinct().map(ServerAddress::parse).toList();
        List<ServerAddress> v4 = all.stream()
                .filter(address -> address.ip() instanceof Inet4Address)
                .toList();
        return (v4.isEmpty() ? all : v4)
                .stream()
                        .limit(MOST_ADDRESSES)
                        .map(address -> new NameServerAddress(name, address))
                        .toList();
    }

    static String whySkipped(Collection<NameServerAddress> hosts) {
        return hosts.stream()
                .map(host -> host.name + " (" + host.address + ")")
                .distinct()
                .sorted()
                .collect(joining(
                        ", ",
                        "checks on demand skip name servers at private, loopback and link-local addresses: ",
                        ""));
    }
}
