package dev.parallax.core.config;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.watch.DeclaredZone;
import java.util.ArrayList;
import java.util.List;

/** Declares and reads {@code zones}. */
final class ZonesSection {
    private static final ValueKey<DeclaredZone, Name> NAME = Key.of(
                    "name", Form.text(ZonesSection::name), DeclaredZone::name, "The zone's name.")
            .required("a zone such as example.org");
    private static final ValueKey<DeclaredZone, List<Name>> NAMESERVERS = Key.list(
                    "nameservers",
                    Form.text(ZonesSection::name),
                    DeclaredZone::nameservers,
                    "The names of the name servers that it should have.")
            .required("the names of the zone's name servers");
    static final KeySet<DeclaredZone> KEYS = new KeySet<>("zone", List.of(NAME, NAMESERVERS));

    private ZonesSection() {}

    static List<DeclaredZone> read(Setting section) {
        UniqueNames names = new UniqueNames();
        List<DeclaredZone> zones = new ArrayList<>();
        for (Setting entry : section.items()) {
            if (KEYS.check(entry)) {
                List<Name> nameservers = NAMESERVERS.read(entry);
                NAME.find(entry).ifPresent(zone -> {
                    names.add(zone.text(), NAME.in(entry));
                    zones.add(new DeclaredZone(zone, nameservers));
                });
            }
        }
        return List.copyOf(zones);
    }

    private static Name name(String text) {
        if (InetAddresses.isInetAddress(text) || text.contains("*")) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not the name of a zone or server; write one like ns1.example.org");
        }
        return TypedName.parse(text).name();
    }
}
