package dev.parallax.collectors.schedule;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Observation;
import dev.parallax.core.fact.Report;
import dev.parallax.core.watch.Vantage;
import java.util.List;
import java.util.Map;

/** Facts for the tests of what is published. */
final class SampleFacts {
    private static final ServerAddress RESOLVER = ServerAddress.parse("192.0.2.53");
    static final Heartbeat HEARTBEAT = new Heartbeat(vantage(Vantage.Kind.PUBLIC, RESOLVER), List.of(), false, null);

    private SampleFacts() {}

    static Vantage vantage(Vantage.Kind kind, ServerAddress... resolvers) {
        return new Vantage(kind.word(), kind, null, Map.of(), ResolvConf.of(List.of(resolvers)), List.of(), false);
    }

    static Observation seen(String host, String... addresses) {
        return seen(host, RecordType.A, new Outcome.Answer(List.of(), List.of(addresses), 60), false);
    }

    static Observation seen(String host, RecordType type, Outcome outcome, boolean retried) {
        var question = new Question(Name.of(host + ".example.com"), type);
        return new Observation(
                "public", question, question.name(), List.of(new Observation.Lookup(RESOLVER, outcome, 1, retried)));
    }

    /** All that waits. Taking blocks while nothing presses, so a heartbeat goes in first. */
    static List<Report> drain(ReportQueue reportQueue) {
        reportQueue.add(HEARTBEAT, null);
        try {
            return reportQueue.take(Integer.MAX_VALUE).stream()
                    .filter(report -> !report.fact().equals(HEARTBEAT))
                    .toList();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
