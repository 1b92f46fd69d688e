package dev.parallax.probe.provider;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One hosted zone's records, which it looks up as a name server would. */
public final class ZoneContents {
    private final HostedZone zone;
    private final Map<Name, List<Listing.RecordSet>> records = new HashMap<>();
    /** Each name that exists, with a record at or below it. */
    private final Map<Name, Name> existing = new HashMap<>();

    public ZoneContents(HostedZone zone) {
        this.zone = zone;
    }

    public HostedZone zone() {
        return zone;
    }

    public void add(Listing.RecordSet set) {
        records.computeIfAbsent(set.owner(), owner -> new ArrayList<>()).add(set);
        addOwner(set.owner());
    }

    /** For records of a type that cannot be watched, which still make their names exist. */
    public void addOwner(Name owner) {
        for (Name name = owner; name.isWithin(zone.name()) && !name.isRoot(); name = name.parent()) {
            existing.putIfAbsent(name, owner);
        }
    }

    Listing.Entry entryFor(Name name) {
        Name delegatedAt = name.lineage().stream()
                .filter(above ->
                        above.isBelow(zone.name()) && at(above).stream().anyMatch(set -> set.type() == RecordType.NS))
                .findFirst()
                .orElse(null);
        // RFC 4592, section 3.3.1: only the wildcard right below the closest existing ancestor can match.
        Name closest = name;
        while (!existing.containsKey(closest) && closest.isBelow(zone.name())) {
            closest = closest.parent();
        }
        List<Listing.RecordSet> matching = closest.equals(name) ? at(name) : at(wildcardBelow(closest));
        boolean wildcardAbove =
                closest.parent().lineage().stream().anyMatch(above -> records.containsKey(wildcardBelow(above)));
        return new Listing.Entry(
                zone, matching, delegatedAt, matching.isEmpty() && wildcardAbove ? existing.get(closest) : null);
    }

    private List<Listing.RecordSet> at(Name owner) {
        return List.copyOf(records.getOrDefault(owner, List.of()));
    }

    private static Name wildcardBelow(Name name) {
        return Name.of("*").under(name);
    }
}
