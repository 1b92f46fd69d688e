package dev.parallax.engine.folding;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Finding;
import dev.parallax.engine.evidence.name.HomeZone;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.DiagnosedFault;
import dev.parallax.engine.rules.parallax.Unexplained;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Folds the faults of single names that share a cause, a zone and a scope into one fault of the zone. */
public final class Folding {
    /** Fewer are told one by one. */
    public static final int FEWEST = 5;

    /** What the open incidents say about which faults belong together. */
    public interface Standing {
        Standing NOTHING = new Standing() {};

        /** Whether the fault has had an incident to itself for too long to have begun with the new ones. */
        default boolean standsAlone(DiagnosedFault fault) {
            return false;
        }

        /** Whether the open incident of that key has the fault's names, or is still gathering such faults. */
        default boolean takesIn(Finding.Key key, DiagnosedFault fault) {
            return false;
        }
    }

    /**
     * The faults after folding.
     *
     * @param foldedInto for each fault that is no longer among them, the key of the one that has its names
     */
    public record Result(List<DiagnosedFault> faults, Map<Finding.Key, Finding.Key> foldedInto) {}

    private Folding() {}

    public static Result of(List<DiagnosedFault> faults, Standing standing) {
        Map<Finding.Key, Finding.Key> foldKeys = new HashMap<>();
        faults.stream()
                .filter(fault -> fault.isOfOneName() && !standing.standsAlone(fault))
                .forEach(fault -> foldKeys.put(fault.key(), foldKey(fault)));
        Map<Finding.Key, Finding.Key> into = new HashMap<>(StandIns.of(faults, foldKeys, standing));
        Map<Finding.Key, List<DiagnosedFault>> alike = new HashMap<>();
        for (DiagnosedFault fault : faults) {
            Finding.Key fold = foldKeys.get(fault.key());
            if (fold != null && !into.containsKey(fault.key())) {
                if (standing.takesIn(fold, fault) || silentTracer(fault).isPresent()) {
                    into.put(fault.key(), fold);
                } else {
                    alike.computeIfAbsent(fold, unused -> new ArrayList<>()).add(fault);
                }
            }
        }
        alike.forEach((fold, members) -> {
            if (members.size() >= FEWEST) {
                members.forEach(member -> into.put(member.key(), fold));
            }
        });
        Map<Finding.Key, List<DiagnosedFault>> groups = new LinkedHashMap<>();
        faults.forEach(fault -> groups.computeIfAbsent(
                        into.getOrDefault(fault.key(), fault.key()), unused -> new ArrayList<>())
                .add(fault));
        List<DiagnosedFault> folded = new ArrayList<>();
        groups.forEach((key, members) -> folded.add(
                members.size() == 1 && !into.containsKey(members.get(0).key())
                        ? members.get(0)
                        : FoldedFault.of(key, members)));
        return new Result(folded, into);
    }

    private static Finding.Key foldKey(DiagnosedFault fault) {
        Finding finding = fault.finding();
        return new Finding.Key(
                finding.cause(),
                silentTracer(fault)
                        .orElseGet(() -> HomeZone.of(fault.names().get(0), Name.of(finding.subject()))
                                .text()),
                finding.scope());
    }

    /** Without traces, one fault can leave names of any number of zones unexplained. They are told together. */
    static Optional<String> silentTracer(DiagnosedFault fault) {
        if (!(fault.rule() instanceof Unexplained)) {
            return Optional.empty();
        }
        NameEvidence name = fault.names().get(0);
        List<VantageEvidence> outside = name.evidence().vantages().stream()
                .filter(vantage -> !vantage.isInside())
                .toList();
        return name.isExpectedOutside() && outside.stream().noneMatch(VantageEvidence::isAlive)
                ? outside.stream().map(VantageEvidence::name).findFirst()
                : Optional.empty();
    }
}
