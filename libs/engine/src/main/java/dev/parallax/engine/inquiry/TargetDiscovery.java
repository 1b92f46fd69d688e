package dev.parallax.engine.inquiry;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.watch.Expectation;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.cluster.ClusterEvidence;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Makes targets of the names that clusters' objects claim, and of their load balancers. */
public final class TargetDiscovery {
    /** How often a name that is not yet in its zone is looked for there. */
    private static final Duration AWAITED_EVERY = Duration.ofSeconds(5);

    private final Evidence evidence;
    private final Duration interval;
    private final Instant since;

    private final Map<Question, Target> before = new HashMap<>();
    private final List<Target> targets = new ArrayList<>();
    private final List<Lead> leads = new ArrayList<>();

    private TargetDiscovery(Evidence evidence, Duration interval, Instant since) {
        this.evidence = evidence;
        this.interval = interval;
        this.since = since;
        evidence.watchedQuestions().discovered().forEach(target -> before.put(target.question(), target));
    }

    /** For the fleet, where what is awaited is looked for again and again. */
    public static TargetDiscovery of(Evidence evidence) {
        return of(evidence, evidence.now().minus(AWAITED_EVERY));
    }

    public static TargetDiscovery of(Evidence evidence, Instant since) {
        Duration interval = evidence.watch().discoveryInterval();
        TargetDiscovery discovery =
                new TargetDiscovery(evidence, Objects.requireNonNullElse(interval, Duration.ZERO), since);
        if (interval != null) {
            discovery.run();
        }
        return discovery;
    }

    /** All discovered targets, unless they are the ones that the evidence's watch has already. */
    public Optional<List<Target>> changedTargets() {
        return Optional.of(targets).filter(found -> !new HashSet<>(found).equals(new HashSet<>(before.values())));
    }

    /** What must be seen before more names can become targets. */
    public List<Lead> leads() {
        return leads;
    }

    private void run() {
        Map<Question, List<DesiredRecords.DesiredRecord>> names = new TreeMap<>();
        Map<Question, List<DesiredRecords.DesiredRecord>> balancers = new TreeMap<>();
        for (ClusterEvidence cluster : evidence.clusters()) {
            if (cluster.state().filter(state -> state.fact().discover()).isPresent()) {
                cluster.claims().values().stream()
                        .flatMap(List::stream)
                        .filter(claim -> !"true".equalsIgnoreCase(annotation(claim, "ignore")))
                        .forEach(claim -> {
                            DesiredRecords.DesiredRecord desired = new DesiredRecords.DesiredRecord(cluster, claim);
                            names.computeIfAbsent(new Question(claim.name(), claim.type()), unused -> new ArrayList<>())
                                    .add(desired);
                            claim.hostnames()
                                    .forEach(host -> balancers
                                            .computeIfAbsent(
                                                    new Question(host, RecordType.A), unused -> new ArrayList<>())
                                            .add(desired));
                        });
            }
        }
        balancers.keySet().removeAll(names.keySet());
        names.forEach((question, desiredRecords) -> admit(question, desiredRecords, false));
        balancers.forEach((question, desiredRecords) -> admit(question, desiredRecords, true));
        // A cluster that cannot be read has not deleted anything.
        before.values().stream()
                .filter(target -> !names.containsKey(target.question())
                        && !balancers.containsKey(target.question())
                        && !isConfigured(target.question()))
                .filter(target -> evidence.vantage(target.labels().getOrDefault(Target.CLUSTER_LABEL, ""))
                        .flatMap(VantageEvidence::cluster)
                        .filter(cluster -> !cluster.knowsClaims() || !cluster.sees(ClusterState.Part.OBJECTS))
                        .isPresent())
                .forEach(targets::add);
    }

    private boolean isConfigured(Question question) {
        return evidence.watchedQuestions().targets(question).stream().anyMatch(target -> !target.isDiscovered());
    }

    private void admit(Question question, List<DesiredRecords.DesiredRecord> desiredRecords, boolean isBalancer) {
        if (isConfigured(question)) {
            return;
        }
        ExpectedVantages placement =
                new ExpectedVantages(evidence, question, desiredRecords, Optional.ofNullable(before.get(question)));
        if (!before.containsKey(question)) {
            boolean young = !evidence.watch().oneShot()
                    && desiredRecords.stream()
                            .allMatch(desired ->
                                    evidence.isWithinGrace(desired.claim().since()));
            List<Lead> unlisted = isBalancer
                    ? List.of()
                    : Leads.listings(
                            placement.name(),
                            young ? evidence.now().minus(RequestPlanner.PROVIDER_PAUSE) : Instant.MIN);
            leads.addAll(unlisted);
            if (young && !placement.isInItsZone()) {
                // Asking a resolver now would plant a denial in a cache that the real clients share.
                if (isBalancer || placement.mayBeTraced()) {
                    leads.addAll(Leads.traceOf(placement.name(), since));
                }
                return;
            } else if (!young && unlisted.stream().anyMatch(Lead::essential)) {
                return;
            }
        }
        List<String> from = isBalancer
                ? desiredRecords.stream()
                        .map(desired -> desired.cluster().name())
                        .distinct()
                        .sorted()
                        .toList()
                : placement.from();
        targets.add(new Target(
                question.name(),
                question.type(),
                false,
                from,
                Expectation.ANYTHING,
                null,
                interval,
                null,
                labels(desiredRecords.get(0))));
    }

    private static Map<String, String> labels(DesiredRecords.DesiredRecord desired) {
        Map<String, String> labels =
                new TreeMap<>(Map.of("namespace", desired.claim().namespace()));
        entries(desired.claim(), "labels").stream()
                .map(entry -> Splitter.on('=').limit(2).trimResults().splitToList(entry))
                .filter(pair -> pair.size() == 2)
                .forEach(pair -> labels.put(pair.get(0), pair.get(1)));
        labels.put(Target.CLUSTER_LABEL, desired.cluster().name());
        return labels;
    }

    private static String annotation(Claim claim, String key) {
        return claim.annotations().getOrDefault(Claim.PARALLAX + key, "").strip();
    }

    static List<String> entries(Claim claim, String key) {
        return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(annotation(claim, key));
    }
}
