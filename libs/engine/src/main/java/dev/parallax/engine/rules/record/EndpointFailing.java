package dev.parallax.engine.rules.record;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.PrivateZone;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Fault;
import dev.parallax.engine.rules.Prerequisite;
import dev.parallax.engine.rules.Rule;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Not DNS: the name resolves, and the service at that address fails. */
public final class EndpointFailing implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "DNS is not the problem: the name resolves, and its endpoint refuses, times out, fails TLS, or answers 404 or 5xx.";
    }

    @Override
    public Fault fault() {
        return new Fault(Fault.Place.CONNECTION, "DNS works, and the endpoint does not");
    }

    @Override
    public Set<Prerequisite> needs() {
        return Set.of(Prerequisite.WORKING_LOOKUP);
    }

    @Override
    public Verdict judge(NameAtVantage at) {
        Optional<EndpointVisit> visit = at.visit();
        List<EndpointVisit.Attempt> failed = visit.stream()
                .flatMap(found -> found.attempts().stream())
                .filter(attempt -> !attempt.works())
                .toList();
        // At a wrong address, a failing endpoint is a symptom.
        if (failed.isEmpty() || at.symptoms().stream().anyMatch(Symptom::reachesApplications) || isBlocked(at)) {
            return Verdict.notThis();
        }
        URI endpoint = visit.orElseThrow().endpoint();
        Name name = at.name().name();
        EndpointVisit.Attempt first = failed.get(0);
        return Verdict.found(
                        name,
                        "DNS is not the problem: %s resolves, but %s %s.".formatted(name, endpoint, first.result()))
                .in(at.name()
                        .privateView()
                        .zoneAt(at.vantage(), at.seen().askedAs())
                        .map(PrivateZone::scope)
                        .orElse(null))
                .evidence("At %s, %s resolves to %s."
                        .formatted(
                                at.vantage().name(),
                                name,
                                Words.answer(at.seen().outcome())))
                .evidence(visit.orElseThrow().attempts().stream()
                        .map(attempt -> "From %s, the endpoint at %s %s."
                                .formatted(at.vantage().name(), attempt.address(), attempt.result()))
                        .toList())
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(failed.size() == visit.orElseThrow().attempts().size())
                .fix(
                        "Look at the service, its load balancer and its certificate, not at DNS. After a 404, check that the ingress has a rule for this host and path.")
                .fix("If %s is not where the service should be, give the target an `expect`, so that Parallax can tell."
                        .formatted(first.address()))
                .confirmWith(command(endpoint, first.address()));
    }

    private static boolean isBlocked(NameAtVantage at) {
        return !at.blackHoles().isEmpty()
                && at.name().publicView().authority(at.seen().askedAs()).stream()
                        .flatMap(step -> step.finalAnswers().stream())
                        .anyMatch(answer -> !NameAtVantage.isBlackHole(answer));
    }

    private static String command(URI endpoint, String address) {
        return endpoint.getScheme().equalsIgnoreCase("tcp")
                ? Commands.of("nc", "-vz", address, endpoint.getPort())
                : Commands.of(
                        "curl",
                        "-v",
                        "--connect-to",
                        "::" + (address.contains(":") ? "[" + address + "]" : address) + ":",
                        endpoint);
    }
}
