package dev.parallax.engine.rules.kubernetes;

import java.util.List;
import java.util.stream.Stream;

/**
 * What is wrong with a Corefile.
 *
 * @param summary completes "CoreDNS in prod"
 * @param inferred whether something else could give the same failure
 */
record CorefileFlaw(String summary, List<String> proof, List<String> fix, boolean inferred) {
    /** One that an edit and a restart of CoreDNS mend. */
    static CorefileFlaw of(ClusterDnsText core, String summary, List<String> proof, String edit) {
        return new CorefileFlaw(
                summary,
                proof,
                Stream.concat(Stream.of(edit), core.restart().stream()).toList(),
                false);
    }

    CorefileFlaw likelyIf(boolean doubt) {
        return new CorefileFlaw(summary, proof, fix, inferred || doubt);
    }
}
