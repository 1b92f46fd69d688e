package dev.parallax.core.dns;

import java.util.List;
import java.util.Optional;

/** How applications at a vantage look names up: what resolv.conf(5) says. */
public record ResolvConf(List<ServerAddress> resolvers, List<Name> search, int ndots) {
    public static ResolvConf of(List<ServerAddress> resolvers) {
        return new ResolvConf(resolvers, List.of(), 1);
    }

    /** The cluster's domain, which the kubelet puts in the search list behind "svc". */
    public Optional<Name> clusterDomain() {
        return search.stream()
                .filter(domain -> domain.text().startsWith("svc."))
                .map(Name::parent)
                .findFirst();
    }
}
