package dev.parallax.collectors.trace;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import java.net.Inet6Address;
import java.util.Collection;
import java.util.List;

/** One address of one name server. */
record NameServerAddress(Name name, ServerAddress address) {
    private static final int MOST_ADDRESSES = 4;

    /** Those of one family: the preferred one, if the server has any of it. */
    static List<NameServerAddress> of(Name name, Collection<String> addresses, boolean preferIpv6) {
        List<NameServerAddress> all = addresses.stream()
                .distinct()
                .map(address -> new NameServerAddress(name, ServerAddress.parse(address)))
                .toList();
        List<NameServerAddress> preferred =
                all.stream().filter(host -> host.isIpv6() == preferIpv6).toList();
        return (preferred.isEmpty() ? all : preferred)
                .stream().limit(MOST_ADDRESSES).toList();
    }

    boolean isIpv6() {
        return address.ip() instanceof Inet6Address;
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
