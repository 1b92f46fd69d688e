package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.ClusterState;
import dev.parallax.engine.evidence.ControllerEvidence;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The controller knows what to publish, and its provider does not let it. */
public final class ControllerCloudError implements Rule.OfController {
    private enum Refusal {
        THROTTLING(
                "(?i)throttl|rate exceeded|rateLimitExceeded|PriorRequestNotComplete",
                "throttles it",
                "Call the provider less: set --interval=5m with --events, and --aws-zones-cache-duration=1h."),
        CREDENTIALS(
                "(?i)AccessDenied|not authorized|credential|ExpiredToken|InvalidClientTokenId|SignatureDoesNotMatch|WebIdentity|googleapi: Error 40[13]|invalid_grant",
                "refuses its credentials",
                "Give its account a cloud identity (IRSA, Pod Identity or Workload Identity) that may list the zones and change their records."),
        BATCH(
                "(?i)InvalidChangeBatch|when submitting change|failed to submit|googleapi: Error 4",
                "rejects its changes",
                "Correct or delete the record that the log line names: one bad change fails its whole batch."),
        OTHER(
                "(?i)failed to list hosted zones|failed to list resource record",
                "cannot be read by it",
                "Check that it can reach the provider's API, and which identity it uses.");

        private final Pattern pattern;
        private final String what;
        private final String advice;

        Refusal(String pattern, String what, String advice) {
            this.pattern = Pattern.compile(pattern);
            this.what = what;
            this.advice = advice;
        }
    }

    @Override
    public String meaning() {
        return "A name is missing or stale, and the controller's log shows its provider refusing.";
    }

    @Override
    public Verdict judge(ControllerEvidence evidence) {
        return refusal(evidence).map(refusal -> explain(evidence, refusal)).orElse(Verdict.notThis());
    }

    static boolean explains(ControllerEvidence evidence) {
        return refusal(evidence).isPresent() && !UnpublishedRecord.by(evidence).isEmpty();
    }

    private static Optional<Refusal> refusal(ControllerEvidence evidence) {
        return Stream.of(Refusal.values())
                .filter(refusal -> !lines(evidence, refusal).isEmpty())
                .findFirst();
    }

    /** The Kubernetes client's own complaints are not the provider's. */
    private static List<String> lines(ControllerEvidence evidence, Refusal refusal) {
        return evidence.controller().errors().stream()
                .filter(line -> refusal.pattern.matcher(line).find()
                        && !line.contains("client-side throttling")
                        && !line.contains("system:serviceaccount"))
                .toList();
    }

    private static Verdict explain(ControllerEvidence evidence, Refusal refusal) {
        List<UnpublishedRecord> names = UnpublishedRecord.by(evidence);
        return UnpublishedRecord.blame(
                        evidence,
                        "%s cannot publish, because its DNS provider %s.".formatted(evidence.title(), refusal.what),
                        names)
                .onlyAsExplanationIf(true)
                .through(ClusterState.Part.LOGS.of(evidence.cluster().name()))
                .evidence(lines(evidence, refusal).stream()
                        .limit(3)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(UnpublishedRecord.describe(names))
                .fix(refusal.advice)
                .fix("Then restart it: " + evidence.kubectl("rollout", "restart", evidence.workload()))
                .confirmWith(evidence.kubectl("logs", evidence.workload(), "--since=10m"));
    }
}
