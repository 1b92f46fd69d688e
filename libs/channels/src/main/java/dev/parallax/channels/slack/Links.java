package dev.parallax.channels.slack;

import dev.parallax.channels.send.PublicUrl;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Points to Parallax's pages or, where their address is not known, says what to look for. */
record Links(@Nullable PublicUrl publicUrl) {
    String incident(UUID id) {
        return publicUrl == null ? "incident " + id : link(publicUrl.incident(id), "incident " + id);
    }

    String runbook(String path) {
        return Optional.ofNullable(publicUrl)
                .flatMap(url -> url.runbook(path))
                .map(url -> link(url, "runbook"))
                .orElseGet(() -> Mrkdwn.code(path, Block.LONGEST_HEADER));
    }

    String allIncidents() {
        return publicUrl == null
                ? "Parallax has the evidence and the fix of each."
                : link(publicUrl.incidents(), "All incidents, with evidence and fixes");
    }

    private static String link(String url, String label) {
        return "<" + Mrkdwn.escape(url) + "|" + label + ">";
    }
}
