package dev.parallax.collectors.lookup;

import com.google.common.net.InternetDomainName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.watch.Target;
import java.util.List;
import java.util.stream.Stream;

/** Which absolute names a target may stand for at a vantage, as "orders" stands for a Service in the pod's namespace. */
final class ShortNames {
    /** As in pod.service.namespace. */
    private static final int MOST_LABELS = 3;

    private ShortNames() {}

    /**
     * In the order to try them. A name that could be complete is completed only inside the cluster's domain: a wildcard
     * under another search domain would otherwise hide that it is missing.
     */
    static List<Name> meanings(Target target, ResolvConf conf) {
        Name name = target.name();
        if (target.absolute()
                || !target.type().isAddress()
                || conf.search().isEmpty()
                || name.labels().size() > MOST_LABELS) {
            return List.of(name);
        }
        Stream<Name> completed = conf.search().stream()
                .filter(domain -> !couldBeComplete(name)
                        || conf.clusterDomain().filter(domain::isWithin).isPresent())
                .map(name::under)
                .filter(candidate -> candidate.text().length() <= Name.LONGEST);
        return (name.isSingleLabel()
                        ? Stream.concat(completed, Stream.of(name))
                        : Stream.concat(Stream.of(name), completed))
                .distinct()
                .toList();
    }

    private static boolean couldBeComplete(Name name) {
        String last = name.lineage().get(0).text();
        return !name.isSingleLabel()
                && (Suffixes.isInsideOnly(name)
                        || List.of("test", "example").contains(last)
                        || (InternetDomainName.isValid(last)
                                && InternetDomainName.from(last).isRegistrySuffix()));
    }
}
