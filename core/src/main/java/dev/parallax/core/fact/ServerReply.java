package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import java.util.List;

/** What one or more name servers said alike. */
public record ServerReply(List<Name> servers, Outcome outcome) {}
