package dev.parallax.engine.rules;

import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Confidence;
import dev.parallax.core.incident.Severity;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule's finding in the making. Explanations with the same cause, subject and scope merge into one finding. */
public final class Explanation implements Verdict {
    final String subject;
    final String summary;
    final List<String> evidence = new ArrayList<>();
    final List<String> fix = new ArrayList<>();
    final List<String> confirmations = new ArrayList<>();
    final List<Symptom> symptoms = new ArrayList<>();
    final List<NameEvidence> atRisk = new ArrayList<>();
    final List<NameEvidence> witnesses = new ArrayList<>();
    final List<String> sources = new ArrayList<>();
    final List<String> vantages = new ArrayList<>();

    @Nullable
    String scope;

    Confidence confidence = Confidence.CONFIRMED;
    Severity whileNamesWork = Severity.WARNING;
    Severity atMost = Severity.CRITICAL;
    Duration lingers = Duration.ZERO;
    boolean needsSymptom;
    boolean atSource;

    @Nullable
    Name voided;

    @Nullable
    ZoneEvidence wholeZone;

    Explanation(String subject, String summary) {
        this.subject = subject;
        this.summary = summary;
    }

    @CanIgnoreReturnValue
    public Explanation in(@Nullable String itsScope) {
        scope = itsScope;
        return this;
    }

    @CanIgnoreReturnValue
    public Explanation evidence(String line) {
        return evidence(List.of(line));
    }

    @CanIgnoreReturnValue
    public Explanation evidence(List<String> lines) {
        evidence.addAll(lines);
        return this;
    }

    @CanIgnoreReturnValue
    public Explanation fix(String step) {
        fix.add(step);
        return this;
    }

    /** The step that shows the user whether the cause is still there. */
    @CanIgnoreReturnValue
    public Explanation confirmWith(String command) {
        confirmations.add(command);
        return this;
    }

    /** Marks the cause as inferred rather than observed. */
    @CanIgnoreReturnValue
    public Explanation likelyIf(boolean inferred) {
        confidence = inferred ? Confidence.LIKELY : confidence;
        return this;
    }

    /** Claims symptoms, unless an earlier rule has. A rule of one symptom claims that one without saying so. */
    @CanIgnoreReturnValue
    public Explanation explains(Collection<Symptom> claimed) {
        symptoms.addAll(claimed);
        return this;
    }

    /** Makes it no finding at all if earlier rules have explained every symptom that it claims. */
    @CanIgnoreReturnValue
    public Explanation onlyAsExplanationIf(boolean only) {
        needsSymptom = only;
        return this;
    }

    /** For names that fail although no plain lookup shows it: only now and then, or only for applications. */
    @CanIgnoreReturnValue
    public Explanation criticalIf(boolean failing) {
        whileNamesWork = failing ? Severity.CRITICAL : whileNamesWork;
        return this;
    }

    /** The names to list while none fails. With vantages, the names are affected at those, failing or not. */
    @CanIgnoreReturnValue
    public Explanation endangers(Collection<NameEvidence> names, VantageEvidence... at) {
        atRisk.addAll(names);
        Stream.of(at).forEach(vantage -> vantages.add(vantage.name()));
        return this;
    }

    /** A vantage that is affected although nothing is known of it. */
    @CanIgnoreReturnValue
    public Explanation at(String vantage) {
        vantages.add(vantage);
        return this;
    }

    /** A zone's names are in danger. In another's zone that pages nobody. */
    @CanIgnoreReturnValue
    public Explanation endangers(ZoneEvidence zone) {
        return endangersAllOf(zone).harmlessIf(!zone.isOwn());
    }

    /** Every name that passes through the zone, whoever's it is. */
    @CanIgnoreReturnValue
    public Explanation endangersAllOf(ZoneEvidence zone) {
        wholeZone = zone;
        return endangers(zone.names());
    }

    /** Names that are not affected, and get a fresh look before an incident opens because they soon might be. */
    @CanIgnoreReturnValue
    public Explanation witnessedBy(Collection<NameEvidence> names) {
        witnesses.addAll(names);
        return this;
    }

    /** A source that it rests on beyond its names' own. While that is blind, its incident is not resolved. */
    @CanIgnoreReturnValue
    public Explanation through(String source) {
        sources.add(source);
        return this;
    }

    /** Makes it {@code info}, where it would be a warning. */
    @CanIgnoreReturnValue
    public Explanation harmlessIf(boolean harmless) {
        whileNamesWork = harmless ? Severity.INFO : whileNamesWork;
        return this;
    }

    /** Nothing at or below the domain is reached, so later rules have nothing to say about those zones. */
    @CanIgnoreReturnValue
    public Explanation voidsZonesWithin(Name domain) {
        voided = domain;
        return this;
    }

    /** Where the rule's faults may pass by themselves: this one will not, and alerts at once. */
    @CanIgnoreReturnValue
    public Explanation atSourceIf(boolean lasting) {
        atSource = lasting;
        return this;
    }

    /** Caps the severity, even though names fail. */
    @CanIgnoreReturnValue
    public Explanation atMost(Severity severity) {
        atMost = severity;
        return this;
    }

    /** How long caches may go on failing the names after a repair, beyond the TTLs of the failing replies. */
    @CanIgnoreReturnValue
    public Explanation lingersFor(Duration duration) {
        lingers = duration;
        return this;
    }

    Severity severity(List<Symptom> claimed) {
        return Comparators.min(
                atMost, claimed.stream().anyMatch(Symptom::reachesApplications) ? Severity.CRITICAL : whileNamesWork);
    }
}
