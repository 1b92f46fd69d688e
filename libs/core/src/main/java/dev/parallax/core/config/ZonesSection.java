package dev.parallax.core.config;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.TypedName;
import dev.parallax.core.watch.DeclaredZone;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code zones}. */
final class ZonesSection {
    private ZonesSection() {}

    static List<DeclaredZone> read(Setting section) {
        UniqueNames names = new UniqueNames();
        List<DeclaredZone> zones = new ArrayList<>();
        for (Setting entry : section.items()) {
            if (entry.hasKeys("name", "nameservers")) {
                List<Name> nameservers = entry.get("nameservers")
                        .required("the names of the zone's name servers")
                        .list(ZonesSection::name);
                Setting name = entry.get("name").required("a zone such as example.org");
                name.as(ZonesSection::name).ifPresent(zone -> {
                    names.add(zone.text(), name);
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
