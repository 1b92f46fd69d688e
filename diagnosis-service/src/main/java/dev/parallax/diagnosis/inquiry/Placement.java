package dev.parallax.diagnosis.inquiry;

import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.evidence.Authority;
import dev.parallax.diagnosis.evidence.Evidence;
import dev.parallax.diagnosis.evidence.Holding;
import dev.parallax.diagnosis.evidence.NameEvidence;
import dev.parallax.diagnosis.evidence.VantageEvidence;
import dev.parallax.diagnosis.evidence.Wishes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Where a discovered name is expected to resolve. */
final class Placement {
    private static final String PUBLIC = Vantage.Kind.PUBLIC.word();

    private final Evidence evidence;
    private final NameEvidence name;
    private final List<Wishes.Wish> wishes;
    private final boolean wasPublic;

    Placement(Evidence evidence, Question question, List<Wishes.Wish> wishes, Optional<Target> before) {
        this.evidence = evidence;
        this.name = evidence.name(question).orElseGet(() -> evidence.unwatched(question));
        this.wishes = wishes;
        this.wasPublic = before.filter(target -> target.from().contains(PUBLIC)).isPresent();
    }

    NameEvidence name() {
        return name;
    }

    /** What its annotation says; else its own cluster and network, and the public if it is a public name. */
    List<String> from() {
        SortedSet<String> from = new TreeSet<>();
        for (Wishes.Wish wish : wishes) {
            List<String> annotated = Discovery.entries(wish.claim(), "from");
            if (annotated.stream()
                    .anyMatch(selector -> evidence.vantages().stream()
                            .anyMatch(vantage -> vantage.vantage().matches(selector)))) {
                from.addAll(annotated);
            } else {
                VantageEvidence own = wish.cluster().vantage();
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
        List<Holding> narrowest = narrowestZones();
        if (narrowest.isEmpty()) {
            // With no zone listed, it stays inside for as long as it has only ever resolved there.
            Optional<Authority> outside = name.publicView().authority(name.name());
            boolean privateInside = name.liveVantages().stream()
                    .anyMatch(vantage ->
                            name.privateView().zoneAt(vantage, name.name()).isPresent());
            return wasPublic
                    || (!name.isProviderBlind()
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
                || (narrowest.stream().noneMatch(Holding::holds) && !isInternal());
    }

    private List<Holding> narrowestZones() {
        List<Holding> holdings = name.holdings(name.name());
        return holdings.stream()
                .max(Holding.BY_DEPTH)
                .map(deepest -> holdings.stream()
                        .filter(holding -> Holding.BY_DEPTH.compare(holding, deepest) == 0)
                        .toList())
                .orElse(List.of());
    }

    /** Whether its load balancers are known to be internal ones. */
    private boolean isInternal() {
        List<String> targets =
                wishes.stream().flatMap(wish -> wish.claim().targets().stream()).toList();
        return !targets.isEmpty()
                && targets.stream()
                        .allMatch(target -> SpecialAddresses.isPrivate(target) || target.startsWith("internal-"));
    }

    /** Seen without asking a resolver. A provider lists a change before its servers have it, so the trace comes first. */
    boolean isInItsZone() {
        Optional<Authority> outside = name.publicView().authority(name.name());
        List<Holding> narrowest = narrowestZones();
        return outside.filter(Authority::has).isPresent()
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
        List<Holding> narrowest = narrowestZones();
        boolean listingsKnown = Leads.listings(name, Instant.MIN).isEmpty() && !name.isProviderBlind();
        return !Suffixes.isInsideOnly(name.name())
                && (narrowest.isEmpty() ? listingsKnown && !isInternal() : isPublic());
    }
}
