package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;

/** A zone that only inside resolvers ask. */
public sealed interface PrivateZone {
    Name name();

    /** The scope of findings on it and on its names. */
    String scope();

    /** What a provider lists in it for the name at hand. */
    Optional<HostedRecords> holding();

    /** Such as "private zone corp.example.com (Z0A1B2C3)". */
    String title();

    /** How it is known, as a sentence. */
    String proof();

    /** One that a provider lists. */
    record Listed(HostedRecords listed) implements PrivateZone {
        @Override
        public Name name() {
            return listed.zone().name();
        }

        @Override
        public String scope() {
            return listed.zone().id();
        }

        @Override
        public Optional<HostedRecords> holding() {
            return Optional.of(listed);
        }

        @Override
        public String title() {
            return Words.zone(listed.zone());
        }

        @Override
        public String proof() {
            List<String> networks = listed.zone().networks().stream()
                    .map(HostedZone.Network::id)
                    .toList();
            return Words.sentence(
                    title() + " is attached to " + (networks.isEmpty() ? "no network" : Words.all(networks)));
        }
    }

    /** One that is known by its SOA alone. */
    record Inferred(Soa soa, String scope) implements PrivateZone {
        @Override
        public Name name() {
            return soa.zone();
        }

        @Override
        public Optional<HostedRecords> holding() {
            return Optional.empty();
        }

        @Override
        public String title() {
            return "private zone " + name();
        }

        @Override
        public String proof() {
            return "In %s, resolvers give an SOA for %s with primary %s, which the public DNS does not have."
                    .formatted(scope, name(), soa.primary());
        }
    }
}
