package dev.parallax.collectors.provider;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import java.util.List;
import java.util.Optional;

/** One hosted zone's records, fetched as far as the questions about them need. */
public interface ZoneRecords {
    /** The sets that this very name owns, of the types that can be watched. */
    List<Listing.RecordSet> at(Name owner) throws UnreadableApiException;

    /** The owner of some record, of any type, at or below the name. */
    Optional<Name> anyWithin(Name name) throws UnreadableApiException;

    /** The apex's sets if they have been fetched anyway, or else none. */
    List<Listing.RecordSet> apexIfKnown();

    /** Looks the name up as a name server would. */
    default Listing.Entry entryFor(HostedZone zone, Name name) throws UnreadableApiException {
        List<Name> path = name.lineage().stream()
                .filter(step -> step.isBelow(zone.name()))
                .toList();
        Name delegatedAt = null;
        for (Name step : path) {
            if (at(step).stream().anyMatch(set -> set.type() == RecordType.NS)) {
                delegatedAt = step;
                break;
            }
        }
        List<Listing.RecordSet> matching = at(name);
        Name blocker = null;
        for (Name step : matching.isEmpty() ? Lists.reverse(path) : List.<Name>of()) {
            List<Listing.RecordSet> wildcard = at(Name.of("*").under(step.parent()));
            if (!wildcard.isEmpty()) {
                // RFC 4592, section 3.3.1: it matches only if the name beside it, on the way down, does not exist.
                blocker = anyWithin(step).orElse(null);
                matching = blocker == null ? wildcard : List.of();
                break;
            }
        }
        Name primary = apexIfKnown().stream()
                .filter(set -> set.type() == RecordType.SOA)
                .flatMap(set -> set.values().stream())
                .map(soa -> Name.of(Splitter.on(' ').splitToList(soa).get(0)))
                .findFirst()
                .orElse(null);
        return new Listing.Entry(zone, matching, delegatedAt, blocker, primary);
    }
}
