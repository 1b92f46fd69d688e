package dev.parallax.engine.rules.record;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.core.fact.EndpointVisit;
import dev.parallax.engine.evidence.name.NameAtVantage;
import dev.parallax.engine.evidence.name.NameEvidence;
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
import java.util.stream.Stream;

/** Not DNS: the name resolves, and the service at that address fails. */
public final class EndpointFailing implements Rule.OfLookup {
    @Override
    public String meaning() {
        return "DNS is not the problem: the name resolves, and its endpoint refuses, times out, fails TLS, or answers 404 or 5xx.";
    }

    @Override
    public boolean mayPass() {
        return true;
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
        if (visit.isEmpty() && at.target().endpoint() != null && at.resolves()) {
            return Verdict.cannotTell("visit to the endpoint");
        }
        // At a wrong address, a failing endpoint is a symptom.
        if (failed.isEmpty() || at.symptoms().stream().anyMatch(Symptom::reachesApplications) || isBlocked(at)) {
            return Verdict.notThis();
        }
        URI endpoint = visit.orElseThrow().endpoint();
        Name name = at.name().name();
        EndpointVisit.Attempt first = failed.get(0);
        Optional<String> otherAddress = otherAddress(at, first.address());
        List<String> doubts = Stream.of(otherAddress, probesOwnTrouble(at, first))
                .flatMap(Optional::stream)
                .toList();
        return Verdict.found(
                        name,
                        "%s%s resolves, but %s %s."
                                .formatted(
                                        otherAddress.isEmpty() ? "DNS is not the problem: " : "",
                                        name,
                                        endpoint,
                                        first.result()))
                .likelyIf(!doubts.isEmpty())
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
                .evidence(doubts)
                .endangers(List.of(at.name()), at.vantage())
                .criticalIf(failed.size() == visit.orElseThrow().attempts().size())
                .fix(whereToLook(first))
                .fix("If %s is not where the service should be, give the target an `expect`, so that Parallax can tell."
                        .formatted(first.address()))
                .confirmWith(command(endpoint, first.address()) + " from "
                        + at.vantage().name());
    }

    private static String whereToLook(EndpointVisit.Attempt failed) {
        if (failed.result().equals("answers HTTP 404")) {
            return "Check that the ingress or the service has a rule for this host and path, and that the endpoint's path is one that it serves.";
        } else if (failed.result().startsWith("fails TLS")) {
            return "Check that the port speaks TLS, and that its certificate is current, covers this host and comes with its chain.";
        }
        return failed.result().startsWith("answers HTTP")
                ? "Look at the service, and at the health of its load balancer's targets."
                : "Check that the service listens on that port, and that no firewall or security group is in the way.";
    }

    /** The resolver may be repeating an address that the zone has given up. */
    private static Optional<String> otherAddress(NameAtVantage at, String address) {
        NameEvidence name = at.name();
        Outcome seen = at.seen().outcome();
        Name asked = at.seen().askedAs();
        if (name.privateView().zoneAt(at.vantage(), seen.lastName(asked)).isPresent()
                || name.privateView().zoneAt(at.vantage(), asked).isPresent()
                || name.publicView()
                        .listed(asked)
                        .filter(holding -> holding.agreesWith(seen))
                        .isPresent()) {
            return Optional.empty();
        }
        // Behind a CNAME that is still there, other addresses are mostly a CDN's.
        List<String> current = name.publicView().authority(asked).stream()
                .filter(step -> seen.chain().isEmpty()
                        || !step.pointsAt(seen.chain().get(0).target()))
                .flatMap(step -> step.finalAnswers().stream())
                .flatMap(answer -> answer.values().stream())
                .distinct()
                .toList();
        return current.isEmpty() || current.contains(address)
                ? Optional.empty()
                : Optional.of(
                        "Its name servers answer %s now. Unless their answers vary, %s is an old address that the resolver has cached, or a private zone's."
                                .formatted(Words.some(current), address));
    }

    /** What may fail for the probe, and work for the clients that the service is meant for. */
    private static Optional<String> probesOwnTrouble(NameAtVantage at, EndpointVisit.Attempt failed) {
        String result = failed.result();
        if (result.contains("unable to find valid certification path")) {
            return Optional.of(
                    "The probe does not trust the certificate's issuer. If that is a private CA, add it to the probe's trust store.");
        } else if (result.contains("certificate_required") || result.contains("bad_certificate")) {
            return Optional.of(
                    "The service asks for a client certificate, and the probe has none. A tcp:// endpoint needs none.");
        }
        boolean unreached = result.equals("times out") || result.startsWith("cannot be reached");
        return unreached && !at.vantage().isInside() && SpecialAddresses.isPrivate(failed.address())
                ? Optional.of(
                        "%s is a private address, and %s is outside. If the service is an internal one, watch it with `from: [vpc, cluster]`."
                                .formatted(failed.address(), at.vantage().name()))
                : Optional.empty();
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
