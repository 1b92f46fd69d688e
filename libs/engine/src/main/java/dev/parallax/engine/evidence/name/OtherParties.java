package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.LoadBalancerName;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.engine.evidence.facts.WatchedQuestions;
import java.util.Optional;

/** Tells the names of a chain that the user cannot change, such as a CDN's, a vendor's or a load balancer's. */
public final class OtherParties {
    private OtherParties() {}

    /** A zone is the user's own if it shares the watched name's domain, is listed or declared, or holds a watched name. */
    public static boolean control(NameEvidence name, Name link) {
        if (LoadBalancerName.of(link).isPresent()) {
            return true;
        }
        Name domain = Suffixes.registeredDomain(link);
        if (Suffixes.isInsideOnly(link)
                || name.name().isWithin(domain)
                || !name.holdings(link).isEmpty()
                || name.vantages().stream()
                        .anyMatch(vantage ->
                                name.privateView().zoneAt(vantage, link).isPresent())) {
            return false;
        }
        WatchedQuestions watched = name.evidence().watchedQuestions();
        Name zone = name.publicView()
                .authority(link)
                .map(AuthoritativeStep::zone)
                .filter(found -> found.isWithin(domain))
                .orElse(domain);
        return link.lineage().stream()
                        .noneMatch(above -> watched.declared(above).isPresent())
                && !watched.hasNamesUnder(zone)
                && !watched.has(new Question(zone, RecordType.A));
    }

    /** Another party may keep a deleted name and answer NODATA, and only the other family of addresses then shows it. */
    public static Optional<Question> otherFamily(NameEvidence name, AuthoritativeStep step) {
        return name.type().isAddress() && step.denies() && !step.deniesTheName() && control(name, step.name())
                ? Optional.of(new Question(step.name(), name.type() == RecordType.A ? RecordType.AAAA : RecordType.A))
                : Optional.empty();
    }
}
