package dev.parallax.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Question;
import dev.parallax.core.fact.Fact;
import dev.parallax.core.json.Json;
import dev.parallax.core.watch.Target;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.evidence.facts.Facts;
import dev.parallax.engine.evidence.facts.WatchList;
import dev.parallax.engine.evidence.name.Evidence;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * All that a check saw, as one document from which the rules give the same findings offline. It holds no provider's or
 * receiver's settings, and no endpoint's query string.
 */
public record SavedEvidence(
        int schema, Instant at, WatchList watch, List<DatedFact<Fact>> facts, List<Overdue> overdue) {
    private static final int SCHEMA = 1;

    public record Overdue(Question question, Instant since) {}

    public static SavedEvidence of(Evidence evidence) {
        WatchList watch = evidence.watch();
        return new SavedEvidence(
                SCHEMA,
                evidence.now(),
                watch.withTargets(
                        watch.targets().stream().map(Target::withoutSecrets).toList()),
                evidence.facts().all().stream()
                        .map(dated -> new DatedFact<Fact>(
                                dated.fact(),
                                dated.observedAt(),
                                dated.receivedAt(),
                                dated.requestedAt(),
                                dated.since(),
                                dated.changeSeen()))
                        .sorted(Comparator.comparing(dated -> dated.fact().key()))
                        .toList(),
                evidence.overdue().entrySet().stream()
                        .map(late -> new Overdue(late.getKey(), late.getValue()))
                        .sorted(Comparator.comparing(Overdue::question))
                        .toList());
    }

    /** Throws {@link IllegalArgumentException} with the reason if the text is not such a document. */
    public static SavedEvidence parse(String json) {
        JsonNode tree = Json.read(json, JsonNode.class);
        if (!tree.has("facts") || tree.path("schema").asInt() != SCHEMA) {
            throw new IllegalArgumentException(
                    tree.has("facts")
                            ? "its schema is " + tree.path("schema") + ", and this version reads " + SCHEMA
                            : "it holds no facts");
        }
        return Json.convert(tree, SavedEvidence.class);
    }

    public Evidence evidence() {
        Facts known = new Facts();
        facts.forEach(known::put);
        return new Evidence(
                watch,
                known,
                at,
                overdue.stream().collect(Collectors.toMap(Overdue::question, Overdue::since, Comparators::max)));
    }
}
