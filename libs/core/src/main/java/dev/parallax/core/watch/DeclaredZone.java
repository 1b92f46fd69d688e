package dev.parallax.core.watch;

import dev.parallax.core.dns.Name;
import java.util.List;

/** The name servers that a zone should have, by the configuration's word. */
public record DeclaredZone(Name name, List<Name> nameservers) {}
