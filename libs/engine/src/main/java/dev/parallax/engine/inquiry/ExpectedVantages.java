package dev.parallax.engine.inquiry;

import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.Visibility;
import dev.parallax.engine.evidence.cluster.ParallaxAnnotations;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Where a discovered name is expected to resolve. */
final class ExpectedVantages {
    private static final String PUBLIC = Vantage.Kind.PUBLIC.word();

    private final Evidence evidence;
    private final NameEvidence name;
    private final List<DesiredRecords.DesiredRecord> desiredRecords;
    private final boolean wasPublic;

    ExpectedVantages(
            Evidence evidence,
            Question question,
            List<DesiredRecords.DesiredRecord> desiredRecords,
            Optional<Target> before) {
        this.evidence = evidence;
        this.name = evidence.name(question).orElseGet(() -> evidence.unwatched(question));
        this.desiredRecords = desiredRecords;
        this.wasPublic = before.filter(target -> target.from().contains(PUBLIC)).isPresent();
    }

    NameEvidence name() {
        return name;
    }

    /** What its annotation says; else its own cluster and network, and the public if it is a public name. */
    List<String> from() {
        SortedSet<String> from = new TreeSet<>();
        for (DesiredRecords.DesiredRecord desired : desiredRecords) {
            List<String> annotated = new ParallaxAnnotations(desired.claim()).from();
            if (annotated.stream()
                    .anyMatch(selector -> evidence.vantages().stream()
                            .anyMatch(vantage -> vantage.vantage().matches(selector)))) {
                from.addAll(annotated);
            } else {
                VantageEvidence own = name.evidence().vantageOf(desired.cluster());
                evidence.vantages().stream()
                        .filter(other -> other.equals(own)
                                || (other.isInside() && other.sharesPlaceWith(own) && !own.isClusterName(name.name())))
                        .forEach(other -> from.add(other.name()));
                if (isPublic()) {
                    from.add(PUBLIC);
                }
            }
        }
        return List.copyOf(from);
    }

    private boolean isPublic() {
        if (Suffixes.isInsideOnly(name.name())) {
            return false;
        }
        List<HostedRecords> narrowest = narrowestZones();
        if (narrowest.isEmpty()) {
            // With no zone listed, it stays inside for as long as it has only ever resolved there.
            Optional<AuthoritativeStep> outside = name.publicView().authority(name.name());
            boolean privateInside = name.liveVantages().stream()
                    .anyMatch(vantage ->
                            name.privateView().zoneAt(vantage, name.name()).isPresent());
            return wasPublic
                    || (!Visibility.isProviderBlind(name)
                            && outside.filter(step -> step.has()
                                            || (name.resolving(name.name()).isEmpty()
                                                    && !privateInside
                                                    && !isInternal()))
                                    .isPresent());
        }
        if (narrowest.stream()
                        .map(holding -> holding.zone().isPrivate())
                        .distinct()
                        .count()
                == 1) {
            return !narrowest.get(0).zone().isPrivate();
        }
        // Of a private and a public zone of one name, the one that has the record tells.
        return wasPublic
                || narrowest.stream().anyMatch(holding -> !holding.zone().isPrivate() && holding.holds())
                || (narrowest.stream().noneMatch(HostedRecords::holds) && !isInternal());
    }

    private List<HostedRecords> narrowestZones() {
        List<HostedRecords> holdings = name.holdings(name.name());
        return holdings.stream()
                .max(HostedRecords.BY_DEPTH)
                .map(deepest -> holdings.stream()
                        .filter(holding -> HostedRecords.BY_DEPTH.compare(holding, deepest) == 0)
                        .toList())
                .orElse(List.of());
    }

    /** Whether its load balancers are known to be internal ones. */
    private boolean isInternal() {
        List<String> targets = desiredRecords.stream()
                .flatMap(desired -> desired.claim().targets().stream())
                .toList();
        return !targets.isEmpty()
                && targets.stream()
                        .allMatch(target -> SpecialAddresses.isPrivate(target) || target.startsWith("internal-"));
    }

    /** Seen without asking a resolver. A provider lists a change before its servers have it, so the trace comes first. */
    boolean isInItsZone() {
        Optional<AuthoritativeStep> outside = name.publicView().authority(name.name());
        List<HostedRecords> narrowest = narrowestZones();
        return outside.filter(AuthoritativeStep::has).isPresent()
                || narrowest.stream()
                        .anyMatch(holding -> holding.holds()
                                && (holding.zone().isPrivate()
                                        || name.publicView()
                                                .trace()
                                                .filter(trace -> trace.fact().ending() == Trace.Ending.BLIND)
                                                .isPresent()));
    }

    /** Whether public name servers may be asked for it. */
    boolean mayBeTraced() {
        List<HostedRecords> narrowest = narrowestZones();
        boolean listingsKnown = Leads.listings(name, Instant.MIN).isEmpty() && !Visibility.isProviderBlind(name);
        return !Suffixes.isInsideOnly(name.name())
                && (narrowest.isEmpty() ? listingsKnown && !isInternal() : isPublic());
    }
}
