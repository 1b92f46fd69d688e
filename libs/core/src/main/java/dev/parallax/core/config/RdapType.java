package dev.parallax.core.config;

import java.net.URI;
import java.util.List;

/** The provider {@code rdap}. */
final class RdapType extends ProviderType<Provider.Rdap> {
    private static final ValueKey<Provider.Rdap, URI> ENDPOINT =
            Key.of("endpoint", Forms.URL, Provider.Rdap::endpoint, "One server for every domain.");

    RdapType() {
        super("rdap", Provider.Rdap.class, List.of(ENDPOINT));
    }

    @Override
    Provider.Rdap read(String name, List<String> readBy, Setting entry) {
        return new Provider.Rdap(name, readBy, ENDPOINT.find(entry).orElse(null));
    }
}
