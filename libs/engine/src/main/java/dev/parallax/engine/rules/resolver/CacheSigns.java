package dev.parallax.engine.rules.resolver;

import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Soa;
import dev.parallax.core.fact.Samples;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the samples show about whether a reply comes from a cache, and so whether waiting can help. */
record CacheSigns(Symptom symptom) {

    /** A resolver may have asked just before a change, and a probe just before the cache let go. */
    static final Duration SLACK = Duration.ofMinutes(1);

    /** Those of the resolver that gave the reply. */
    Optional<Samples.Series> series() {
        return symptom.name().at(symptom.vantage()).stream()
                .flatMap(at -> at.series(series -> series.resolver().equals(symptom.resolver())).stream())
                .findFirst();
    }

    /** The same and, since a cluster's cache hides how its upstream behaves, those of a VPC with the same reply. */
    private Stream<Samples.Series> seriesOnTheWay() {
        List<VantageEvidence> upstreams = symptom.vantage().upstreams();
        return Stream.concat(
                        symptom.name().symptoms().stream()
                                .filter(other -> upstreams.contains(other.vantage())
                                        && other.outcome()
                                                .gist()
                                                .equals(symptom.outcome().gist())),
                        Stream.of(symptom))
                .flatMap(each -> new CacheSigns(each).series().stream());
    }

    /** Whether the reply's TTL was seen not to count down, so that it is made anew for each query. */
    boolean isMadeAnew() {
        return seriesOnTheWay()
                .anyMatch(series -> symptom.isDenial() ? series.denialTtlStands() : series.answerTtlStands());
    }

    /** For a denial without an SOA: that of the zone which is asked, if the denial can be a cached copy of its own. */
    Optional<Soa> droppedSoa() {
        return seriesOnTheWay()
                .flatMap(series -> Stream.ofNullable(series.freshLabels()))
                .filter(fresh -> symptom.isDenial() && fresh.cachedSoa() == Samples.CachedSoa.DROPPED)
                .flatMap(fresh -> fresh.zones().stream())
                .findFirst()
                .filter(soa -> !hasHadTheNameFor(Duration.ofSeconds(soa.negativeTtl())));
    }

    /** Whether a missing SOA shows a block: made-up names lack it only below this name, or cached denials keep it. */
    boolean provesBlock() {
        return series().map(Samples.Series::freshLabels)
                .filter(fresh -> fresh.cachedSoa() != null
                        && ((fresh.zones().isEmpty() && fresh.answers() == 0)
                                || (fresh.cachedSoa() == Samples.CachedSoa.KEPT
                                        && symptom.vantage().vantage().kind() != Vantage.Kind.CLUSTER)))
                .isPresent();
    }

    private boolean hasHadTheNameFor(Duration time) {
        return symptom.authority()
                .filter(AuthoritativeStep::has)
                .filter(step -> step.trace()
                        .since()
                        .plus(time)
                        .plus(SLACK)
                        .isBefore(symptom.seen().receivedAt()))
                .isPresent();
    }

    /** Why the reply may outlast its TTL, as sentences. */
    List<String> caveats() {
        if (series().filter(Samples.Series::isFlipping).isPresent()) {
            return List.of("Several caches stand behind %s, and each has its own end.".formatted(symptom.resolver()));
        }
        return symptom.vantage().vantage().kind() == Vantage.Kind.CLUSTER
                ? List.of(
                        "A cluster's DNS shortens TTLs, so the resolver that it forwards to may keep the reply for longer.")
                : List.of();
    }

    /** Whether a zone that should be asked has a right answer, and none of its records gives this wrong one. */
    boolean isUnlikeItsZone() {
        Optional<HostedRecords> attached = symptom.name().privateView().attached(symptom.vantage(), symptom.link());
        // An inside resolver that gives the public answer is not behind: it does not ask the private zone.
        boolean bypasses = attached.isPresent()
                && (symptom.privateZone().isEmpty() || attached.get().answer().isEmpty());
        return symptom.isRightAtSource() && !bypasses;
    }

    static boolean isNeverCached(Samples.Series series) {
        return series.answered() instanceof Outcome.Answer answer && answer.ttl() == 0;
    }
}
