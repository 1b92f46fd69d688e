package dev.parallax.engine.inquiry;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.engine.evidence.name.HomeZone;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Limits the names under investigation, so that a storm neither swamps the resolvers' budgets nor holds up another fault. */
final class InvestigationShares {
    private static final int IN_ALL = 300;
    private static final int OF_A_ZONE = 30;

    /** Of the names that fail in the same way at the same vantages, as all do behind a dead resolver. */
    private static final int OF_A_FAILURE = 100;

    private record Place(Name zone, List<String> failure) {}

    private final Map<Question, Place> taken = new HashMap<>();
    private final Multiset<Name> zones = HashMultiset.create();
    private final Multiset<List<String>> failures = HashMultiset.create();

    /** Whether there was room for the name. */
    boolean take(NameEvidence name) {
        if (taken.size() >= IN_ALL) {
            return false;
        }
        Place place = new Place(
                HomeZone.of(name),
                name.symptoms().stream()
                        .map(symptom -> symptom.vantage().name() + " "
                                + symptom.outcome().status())
                        .toList());
        if (zones.count(place.zone) >= OF_A_ZONE || failures.count(place.failure) >= OF_A_FAILURE) {
            return false;
        }
        taken.put(name.question(), place);
        zones.add(place.zone);
        failures.add(place.failure);
        return true;
    }

    Stream<Question> of(Name zone) {
        return taken.entrySet().stream()
                .filter(entry -> entry.getValue().zone.equals(zone))
                .map(Map.Entry::getKey);
    }

    void keepOnly(Set<Question> underWay) {
        taken.keySet().retainAll(underWay);
        zones.clear();
        failures.clear();
        taken.values().forEach(place -> {
            zones.add(place.zone);
            failures.add(place.failure);
        });
    }
}
