package dev.parallax.collectors.provider;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Records that have been read: a whole zone, or a stretch of one. */
public final class ZoneContents implements ZoneRecords {
    private final Name apex;
    private final Map<Name, List<Listing.RecordSet>> records = new HashMap<>();
    /** Each name that exists, with a record at or below it. */
    private final Map<Name, Name> existing = new HashMap<>();

    public ZoneContents(Name apex) {
        this.apex = apex;
    }

    public void add(Listing.RecordSet set) {
        records.computeIfAbsent(set.owner(), owner -> new ArrayList<>()).add(set);
        addOwner(set.owner());
    }

    /** For records of a type that cannot be watched, which still make their names exist. */
    public void addOwner(Name owner) {
        for (Name name = owner; name.isWithin(apex) && !name.isRoot(); name = name.parent()) {
            existing.putIfAbsent(name, owner);
        }
    }

    @Override
    public List<Listing.RecordSet> at(Name owner) {
        return List.copyOf(records.getOrDefault(owner, List.of()));
    }

    @Override
    public Optional<Name> anyWithin(Name name) {
        return Optional.ofNullable(existing.get(name));
    }

    @Override
    public List<Listing.RecordSet> apexIfKnown() {
        return at(apex);
    }
}
