package dev.parallax.engine.rules.parallax;

import dev.parallax.core.fact.Heartbeat;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.VantageEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Set;

/** A probe is not heard, so nothing is known of names at its vantage. */
public final class VantageSilent implements Rule.OfVantage {
    /** So many probes do not fail at once for reasons of their own. */
    private static final int MANY = 5;

    @Override
    public String meaning() {
        return "A known probe's heartbeats have stopped, or a configured one has never reported.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.VANTAGE, "Its probe is silent");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(VantageEvidence vantage) {
        if (vantage.isAlive()) {
            return Verdict.notThis();
        }
        List<VantageEvidence> together = vantage.lostTogether();
        return (together.size() >= MANY ? many(together) : alone(vantage)).endangers(List.of(), vantage);
    }

    @Override
    public Verdict judgeUnheard(String vantage, Evidence evidence) {
        List<String> unheard = evidence.unheardVantages();
        boolean many = unheard.size() >= MANY;
        String places = many ? Words.some(unheard) : vantage;
        return Verdict.found(
                        many ? "probes" : vantage,
                        "No probe has ever reported from %s, so nothing is known of names there.".formatted(places))
                .at(vantage)
                .evidence("The configuration lists %s, and no heartbeat has come from there.".formatted(places))
                .fix(
                        "Start a probe-service with PARALLAX_VANTAGE=%s, and check that it can reach Kafka. Its log says what fails."
                                .formatted(many ? unheard.get(0) : vantage))
                .fix("If the vantage is not wanted, or its name is misspelt, correct the configuration.")
                .confirmWith(Commands.of("curl", "http://localhost:8081/q/health") + " on the probe's host");
    }

    private static Explanation many(List<VantageEvidence> together) {
        return Verdict.found(
                        "probes",
                        "The probes of %d vantages have gone silent together, so nothing is known of names there."
                                .formatted(together.size()))
                .evidence("Heartbeats stopped within %s of each other at %s."
                        .formatted(
                                Words.duration(Heartbeat.PATIENCE),
                                Words.some(together.stream()
                                        .map(VantageEvidence::name)
                                        .toList())))
                .fix(
                        "Look at what they share: Kafka's listener for them, its certificate and their credentials, the network on the way, or a rollout of the probes.")
                .confirmWith(Commands.of("curl", "http://localhost:8081/q/health") + " on one probe's host");
    }

    private static Explanation alone(VantageEvidence vantage) {
        return Verdict.found(
                        vantage.name(),
                        "The probe at %s has gone silent, so nothing is known of names there."
                                .formatted(vantage.name()))
                .evidence("Its last heartbeat came at %s; one is due every %s."
                        .formatted(Words.time(vantage.heartbeat().receivedAt()), Words.duration(Heartbeat.PERIOD)))
                .fix(
                        "Check that the probe-service with PARALLAX_VANTAGE=%s runs, and that it can reach Kafka. Its log says which fails."
                                .formatted(vantage.name()))
                .fix("If the vantage is gone for good, retire it: "
                        + Commands.of("curl", "-X", "DELETE", "http://localhost:8080/api/v1/vantages/" + vantage.name())
                        + " on the diagnosis service's host, with a write token if it asks for one")
                .confirmWith(Commands.of("curl", "http://localhost:8081/q/health") + " on the probe's host");
    }
}
