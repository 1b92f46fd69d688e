package dev.parallax.engine.evidence.cluster;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import java.util.List;
import java.util.Optional;

/** A name in one of the zones that cover it, such as the public one of two twins. */
record NameInZone(Name name, HostedZone zone) implements WantedName {
    @Override
    public boolean isExpectedOutside() {
        return !zone.isPrivate();
    }

    @Override
    public List<HostedZone> listedZones() {
        return List.of(zone);
    }

    @Override
    public Optional<Name> tracedZone() {
        return Optional.empty();
    }
}
