package dev.parallax.core.incident;

import dev.parallax.core.dns.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One root cause, with its evidence and its fix. Commands within the texts stand between backticks. */
public record Finding(
        String cause,
        String subject,
        @Nullable String scope,
        Severity severity,
        Confidence confidence,
        String summary,
        List<Name> names,
        List<String> vantages,
        List<String> evidence,
        List<String> fix,
        String runbook) {

    /** What makes two findings one, and is unique among open incidents. */
    public record Key(
            String cause, String subject, @Nullable String scope) {}

    public Key key() {
        return new Key(cause, subject, scope);
    }
}
