package dev.parallax.engine.evidence.cloud;

import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.ProviderFact;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import java.util.List;
import java.util.Optional;

/**
 * One question to one provider that a name's evidence calls for, with the answer if that has come.
 *
 * @param source what a failure blinds: the provider, or one API of it, such as "aws-prod/ec2"
 */
public record ProviderReading<T extends ProviderFact>(
        String source, Task.OfProvider task, Optional<T> fact, boolean overdue) {
    @FunctionalInterface
    interface Ask {
        Task.OfProvider of(String vantage, String provider);
    }

    /** One for each provider of that type that a live probe reads. */
    static <T extends ProviderFact> List<ProviderReading<T>> of(
            NameEvidence name, Heartbeat.Api api, String suffix, Class<T> type, Ask ask) {
        Evidence evidence = name.evidence();
        return evidence.providers(api).stream()
                .flatMap(
                        provider -> evidence.readerOf(provider).map(reader -> ask.of(reader.name(), provider)).stream())
                .map(task -> new ProviderReading<>(
                        task.provider() + suffix,
                        task,
                        evidence.trusted(name.question(), type, task.factKey()).map(DatedFact::fact),
                        evidence.isOverdue(name.question())))
                .toList();
    }

    /** The fact, unless it only reports a failure. */
    public Optional<T> answer() {
        return fact.filter(found -> found.failure() == null);
    }

    Optional<BlindSpot> blindSpot() {
        return (fact.isEmpty() && overdue ? Optional.of("it did not answer in time") : fact.map(ProviderFact::failure))
                .map(reason -> new BlindSpot(source, reason));
    }
}
