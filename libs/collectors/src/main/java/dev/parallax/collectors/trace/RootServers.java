package dev.parallax.collectors.trace;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ServerAddress;
import java.util.List;
import java.util.stream.IntStream;

/** Where every trace starts. */
final class RootServers {
    /** IANA's, from a.root-servers.net to m.root-servers.net. */
    private static final List<List<String>> IANA = List.of(
            List.of("198.41.0.4", "2001:503:ba3e::2:30"),
            List.of("170.247.170.2", "2801:1b8:10::b"),
            List.of("192.33.4.12", "2001:500:2::c"),
            List.of("199.7.91.13", "2001:500:2d::d"),
            List.of("192.203.230.10", "2001:500:a8::e"),
            List.of("192.5.5.241", "2001:500:2f::f"),
            List.of("192.112.36.4", "2001:500:12::d0d"),
            List.of("198.97.190.53", "2001:500:1::53"),
            List.of("192.36.148.17", "2001:7fe::53"),
            List.of("192.58.128.30", "2001:503:c27::2:30"),
            List.of("193.0.14.129", "2001:7fd::1"),
            List.of("199.7.83.42", "2001:500:9f::42"),
            List.of("202.12.27.33", "2001:dc3::35"));

    private RootServers() {}

    static List<NameServerAddress> of(List<ServerAddress> configured) {
        if (!configured.isEmpty()) {
            return configured.stream()
                    .map(address -> new NameServerAddress(Name.of(address.host()), address))
                    .toList();
        }
        return IntStream.range(0, IANA.size())
                .boxed()
                .flatMap(i -> IANA.get(i).stream()
                        .map(address -> new NameServerAddress(
                                Name.of(Character.toString('a' + i) + ".root-servers.net"),
                                ServerAddress.parse(address))))
                .toList();
    }
}
