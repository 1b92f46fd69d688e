package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.fact.ClusterState;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The controller knows what to publish, and its provider does not let it. */
public final class ControllerCloudError implements Rule.OfController {
    private static final Pattern ZONE_NAME = Pattern.compile("(?i)\\bzone:? \"?((?:[a-z0-9_-]++\\.)+[a-z][a-z0-9-]*)");
    private static final Pattern ZONE_ID = Pattern.compile("hostedzone/(\\w+)");

    private enum Refusal {
        THROTTLING(
                "(?i)throttl|rate exceeded|rateLimitExceeded|PriorRequestNotComplete",
                "throttles it",
                "Call the provider less: set --interval=5m with --events and, for Route 53, --aws-zones-cache-duration=1h."),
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
    public boolean mayPass() {
        return true;
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.PUBLISHING, "The provider refuses the controller");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.CONTROLLERS, Prerequisite.CONTROLLER_LOG);
    }

    @Override
    public Verdict judge(ControllerEvidence controller, Evidence evidence) {
        return refusal(controller)
                .map(refusal -> explain(controller, evidence, refusal))
                .orElse(Verdict.notThis());
    }

    static boolean explains(ControllerEvidence controller, Evidence evidence) {
        return refusal(controller).isPresent()
                && !affected(controller, evidence, refusal(controller).orElseThrow())
                        .isEmpty();
    }

    private static Optional<Refusal> refusal(ControllerEvidence controller) {
        return Stream.of(Refusal.values())
                .filter(refusal -> !lines(controller, refusal).isEmpty())
                .findFirst();
    }

    /** The Kubernetes client's own complaints are not the provider's. */
    private static List<String> lines(ControllerEvidence controller, Refusal refusal) {
        return controller.controller().errors().stream()
                .filter(line -> refusal.pattern.matcher(line).find()
                        && !line.contains("client-side throttling")
                        && !line.contains("system:serviceaccount"))
                .toList();
    }

    /** Each zone's changes are sent apart, so an error that names zones says nothing of a name in another. */
    private static List<UnpublishedRecord> affected(ControllerEvidence controller, Evidence evidence, Refusal refusal) {
        String log = String.join("\n", lines(controller, refusal));
        List<String> zones = ZONE_NAME
                .matcher(log)
                .results()
                .map(found -> "." + found.group(1).toLowerCase(Locale.ROOT))
                .toList();
        List<String> ids =
                ZONE_ID.matcher(log).results().map(found -> found.group(1)).toList();
        return UnpublishedRecord.by(controller, evidence).stream()
                .filter(one -> one.holding()
                        .filter(unused -> !ids.isEmpty())
                        .map(holding -> ids.contains(holding.zone().id()))
                        .orElseGet(() -> zones.isEmpty()
                                || zones.stream()
                                        .anyMatch(("." + one.name().name().text())::endsWith)))
                .toList();
    }

    private static Verdict explain(ControllerEvidence controller, Evidence evidence, Refusal refusal) {
        List<UnpublishedRecord> names = affected(controller, evidence, refusal);
        return UnpublishedRecord.blame(
                        controller,
                        evidence,
                        "%s cannot publish, because its DNS provider %s.".formatted(controller.title(), refusal.what),
                        names)
                .onlyAsExplanationIf(true)
                .through(ClusterState.Part.LOGS.of(controller.cluster().name()))
                .evidence(lines(controller, refusal).stream()
                        .limit(3)
                        .map(line -> "Its log says: " + line)
                        .toList())
                .evidence(UnpublishedRecord.describe(names))
                .fix(refusal.advice)
                .fix("Then restart it: " + controller.kubectl("rollout", "restart", controller.workload()))
                .confirmWith(controller.kubectl("logs", controller.workload(), "--since=10m"));
    }
}
