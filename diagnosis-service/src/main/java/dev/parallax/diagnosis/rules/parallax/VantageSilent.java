package dev.parallax.diagnosis.rules.parallax;

import dev.parallax.core.fact.Heartbeat;
import dev.parallax.diagnosis.evidence.VantageEvidence;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.diagnosis.rules.Verdict;
import dev.parallax.diagnosis.text.Commands;
import dev.parallax.diagnosis.text.Words;
import java.util.List;

/** A probe that was heard before is not heard now. */
public final class VantageSilent implements Rule.OfVantage {
    @Override
    public String meaning() {
        return "A known probe's heartbeats have stopped.";
    }

    @Override
    public Verdict judge(VantageEvidence vantage) {
        if (vantage.isAlive()) {
            return Verdict.notThis();
        }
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
                        + " on the diagnosis service's host")
                .confirmWith(Commands.of("curl", "http://localhost:8081/q/health") + " on the probe's host")
                .endangers(List.of(), vantage);
    }
}
