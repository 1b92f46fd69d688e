package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one or more name servers said alike.
 *
 * @param signature the period of the signature on the answer; of several servers', the first to end
 * @param holdsNothing whether a denial's NSEC record shows that the name has no record of any type
 */
public record ServerReply(
        List<Name> servers, Outcome outcome, Dnssec.@Nullable Signature signature, boolean holdsNothing) {
    public ServerReply(List<Name> servers, Outcome outcome, Dnssec.@Nullable Signature signature) {
        this(servers, outcome, signature, false);
    }

    public ServerReply(List<Name> servers, Outcome outcome) {
        this(servers, outcome, null);
    }
}
