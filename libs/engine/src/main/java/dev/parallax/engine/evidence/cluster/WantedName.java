package dev.parallax.engine.evidence.cluster;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.HostedZone;
import java.util.List;
import java.util.Optional;

/** A name that a cluster's object may want, with the zones to which a controller could write it. */
public interface WantedName {
    Name name();

    boolean isExpectedOutside();

    /** The providers' zones that cover it, narrowest first. */
    List<HostedZone> listedZones();

    /** The public zone in which its trace ends, unless that is a registry's. */
    Optional<Name> tracedZone();

    /** The same name, where only its record in that zone matters. */
    default WantedName in(HostedZone zone) {
        return new NameInZone(name(), zone);
    }
}
