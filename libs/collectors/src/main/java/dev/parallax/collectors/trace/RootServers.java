package dev.parallax.collectors.trace;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import java.util.List;
import java.util.stream.IntStream;

/** Where every trace starts. */
final class RootServers {
    /** IANA's, from a.root-servers.net to m.root-servers.net. */
    private static final List<String> IANA = List.of(
            "198.41.0.4",
            "170.247.170.2",
            "192.33.4.12",
            "199.7.91.13",
            "192.203.230.10",
            "192.5.5.241",
            "192.112.36.4",
            "198.97.190.53",
            "192.36.148.17",
            "192.58.128.30",
            "193.0.14.129",
            "199.7.83.42",
            "202.12.27.33");

    private RootServers() {}

    static List<NameServerAddress> of(List<ServerAddress> configured) {
        if (!configured.isEmpty()) {
            return configured.stream()
                    .map(address -> new NameServerAddress(Name.of(address.host()), address))
                    .toList();
        }
        return IntStream.range(0, IANA.size())
                .mapToObj(i -> new NameServerAddress(
                        Name.of(Character.toString('a' + i) + ".root-servers.net"), ServerAddress.parse(IANA.get(i))))
                .toList();
    }
}
