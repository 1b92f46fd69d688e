package dev.parallax.engine.rules.record;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Soa;
import dev.parallax.engine.evidence.Visibility;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.AskedZone;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.Optional;
import java.util.Set;

/** The record was written above a zone cut, where no resolver looks for it. */
public final class RecordInWrongZone implements Rule.OfSymptom {
    @Override
    public String meaning() {
        return "A listed zone has the record, and a narrower one is asked and lacks it.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.RECORD, "The record is in another zone");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.LISTING);
    }

    @Override
    public Verdict judge(Symptom symptom) {
        Optional<Name> asked = symptom.privateZone()
                .map(PrivateZone::name)
                .or(() -> symptom.authority().map(AuthoritativeStep::zone))
                .or(() -> symptom.denialSoa().map(Soa::zone));
        if (!symptom.isDenial()
                || symptom.hasOutdatedChain()
                || asked.isEmpty()
                || AskedZone.of(symptom).filter(HostedRecords::holds).isPresent()) {
            return Verdict.notThis();
        }
        Optional<HostedRecords> broader = symptom.name().holdings(symptom.link()).stream()
                .filter(holding -> asked.get().isBelow(holding.zone().name()) && holding.holdsWithin(asked.get()))
                .filter(holding -> !holding.zone().isPrivate()
                        || (symptom.privateZone().isPresent()
                                && holding.zone()
                                        .isAttachedTo(
                                                symptom.vantage().vantage().network())))
                .max(HostedRecords.BY_DEPTH);
        if (broader.isEmpty()) {
            return symptom.name().evidence().zoneProviders().isEmpty() || Visibility.isProviderBlind(symptom.name())
                    ? Verdict.cannotTell(AskedZone.LISTING)
                    : Verdict.notThis();
        }
        return AnswerOrigin.of(symptom)
                .map(origin -> explain(symptom, origin, broader.get()))
                .orElseGet(() -> AnswerOrigin.doubt(symptom));
    }

    private static Verdict explain(Symptom symptom, AnswerOrigin origin, HostedRecords broader) {
        String wrong = Words.zone(broader.zone());
        Name cut = broader.entry().delegatedAt();
        return origin.found(
                        symptom.subject(),
                        "%s is in %s, but %s is asked for it, and lacks it."
                                .formatted(symptom.link(), wrong, origin.title()))
                .likelyIf(symptom.privateZone().isEmpty() && cut == null)
                .evidence(broader.describe())
                .evidence(
                        symptom.privateZone().isPresent()
                                ? "The narrowest zone that covers a name answers for it alone, and never falls back on a broader one."
                                : cut == null
                                        ? "That zone does not delegate the narrower one, so it may be an unused copy, with old records."
                                        : "That zone delegates %s, so its own records from there down are never served."
                                                .formatted(cut))
                .fix("If its value is still right, add the record to " + origin.title()
                        + origin.listed()
                                // A CNAME can stand beside no other record.
                                .filter(right -> right.ownTypes().isEmpty()
                                        || !broader.ownTypes().contains(RecordType.CNAME))
                                .flatMap(right -> broader.copyTo(right.zone()))
                                .map(command -> ": " + command)
                                .orElse("."))
                .fix("Then make whatever wrote it into %s use the narrower zone."
                        .formatted(broader.zone().id()));
    }
}
