package dev.parallax.diagnosis.web.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Alias;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.core.fact.Trace;
import dev.parallax.core.incident.Incident;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.watch.Vantage;
import dev.parallax.diagnosis.store.Samples;
import dev.parallax.diagnosis.web.path.PathStop.Part;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.rules.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ResolutionPathTest {
    private static final Name WWW = Name.of("www.example.com");
    private static final Name ZONE = Name.of("example.com");
    private static final Name COM = Name.of("com");
    private static final Question QUESTION = new Question(WWW, RecordType.A);
    private static final Outcome DENIAL = new Outcome.Denial(Outcome.Denial.Kind.NXDOMAIN, List.of(), null);

    static Stream<String> causes() {
        return Catalogue.RULES.stream().map(Rule::id);
    }

    @ParameterizedTest
    @MethodSource("causes")
    void everyCauseHasAPlaceThatIsDrawn(String cause) {

        for (String name : List.of("db.corp.example.com", "db.prod.internal", "db.shop.svc.cluster.local")) {
            for (String scope : new String[] {null, "Z1"}) {
                ResolutionPath path = ResolutionPath.of(incident(cause, name, scope), Name.of(name), PathFacts.NONE);

                assertThat(path.mark() == null).isEqualTo(cause.equals("unexplained"));
                if (path.mark() != null) {
                    assertThat(stops(path).map(PathStop::part))
                            .doesNotHaveDuplicates()
                            .contains(path.mark().at())
                            .containsAll(Stream.ofNullable(path.mark().to()).toList());
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            registrar-ns-mismatch,       example.com,       ,     between the registry and the public zone
            dnssec-ds-mismatch,          example.co.uk,     ,     between the registry and the public zone
            delegation-missing,          dev.example.com,   ,     between the parent zone and the public zone
            domain-suspended,            example.com,       ,     at the registry
            lame-delegation,             example.com,       ,     at the public zone
            record-missing,              www.example.com,   ,     at the public zone
            record-missing,              www.example.com,   Z1,   at the private zone
            record-missing,              db.cluster.local,  prod, at the cluster's records
            private-zone-only,           example.com,       Z1,   at the public zone
            private-zone-shadows-public, example.com,       Z1,   at the private zone
            private-zone-not-attached,   example.com,       Z1,   between the private zone and the resolver
            vpc-dns-disabled,            vpc-1,             ,     between the private zone and the resolver
            controller-rbac-denied,      dns/external-dns,  prod, between the controller and the managed zone
            resolver-upstream-failure,   prod,              ,     between the public zone and the resolver
            negative-cache,              www.example.com,   ,     at the resolver
            resolver-unreachable,        prod,              ,     between the resolver and the vantage
            search-path-hijack,          corp.example.com,  prod, at the vantage
            endpoint-failing,            www.example.com,   ,     between the vantage and the endpoint
            """, quoteCharacter = '"')
    void marksTheBrokenPlace(String cause, String subject, String scope, String where) {
        assertThat(ResolutionPath.of(incident(cause, subject, scope), WWW, PathFacts.NONE)
                        .mark()
                        .where())
                .isEqualTo(where);
    }

    @Test
    void aControllersZoneIsPublicOnceItsNameFailsOutside() {
        PathFacts facts = new PathFacts(List.of(Samples.heartbeat("public", Vantage.Kind.PUBLIC)));

        ResolutionPath path =
                ResolutionPath.of(incident("controller-not-running", "dns/external-dns", "prod"), WWW, facts);

        assertThat(path.mark().where()).isEqualTo("between the controller and the public zone");
        assertThat(path.publishesOutside()).isTrue();
    }

    @Test
    void marksNothingForACauseOfANewerVersion() {
        assertThat(ResolutionPath.of(incident("brand-new", "example.com", null), WWW, PathFacts.NONE)
                        .mark())
                .isNull();
    }

    @Test
    void labelsTheStopsFromTheFacts() {
        Outcome refused = new Outcome.Failure("REFUSED", null);
        Name server = Name.of("ns1.old-host.example");
        Nameserver lame = new Nameserver(
                server, List.of(), null, List.of(new Nameserver.Contact("192.0.2.1", refused, null, List.of())));
        PathFacts facts = new PathFacts(List.of(
                Samples.heartbeat("public", Vantage.Kind.PUBLIC),
                Samples.answer("public", WWW.text(), "198.51.100.1"),
                new Delegation(ZONE, COM, true, 3600, List.of(lame), List.of(), null),
                trace(Trace.Ending.BROKEN, step(WWW, ZONE, refused))));

        assertThat(stops(ResolutionPath.of(incident("registrar-ns-mismatch", "example.com", null), WWW, facts)))
                .containsExactly(
                        new PathStop(Part.ROOT, null, List.of()),
                        new PathStop(Part.REGISTRY, "com", List.of("Points to ns1.old-host.example")),
                        new PathStop(Part.ZONE, "example.com", List.of("Served by 0 of 1 server", "Answers REFUSED")),
                        new PathStop(Part.RESOLVER, "192.0.2.53", List.of("Answers 198.51.100.1")),
                        new PathStop(Part.VANTAGE, "public", List.of()));
    }

    @Test
    void followsACnameToTheZoneThatLacksItsTarget() {
        Name target = Name.of("gone.example.net");
        PathFacts facts = new PathFacts(List.of(trace(
                Trace.Ending.REPLIED,
                step(WWW, ZONE, new Outcome.Answer(List.of(new Alias(WWW, target, 60)), List.of(), 60)),
                step(target, target.parent(), DENIAL))));

        assertThat(ResolutionPath.of(incident("dangling-alias", target.text(), null), WWW, facts)
                        .outside())
                .map(PathStop::name)
                .containsExactly(null, "net", "example.net");
    }

    @Test
    void guessesNoZoneWhereTheTraceWentBlind() {
        Name deep = Name.of("db.dev.example.com");
        PathFacts facts = new PathFacts(List.of(
                trace(Trace.Ending.BLIND, new Trace.Step(deep, List.of(Name.ROOT, COM, ZONE), List.of()))));

        assertThat(ResolutionPath.of(incident("record-missing", deep.text(), null), deep, facts)
                        .outside())
                .last()
                .isEqualTo(new PathStop(Part.ZONE, null, List.of("The trace is blind", "Of db.dev.example.com")));
    }

    @Test
    void namesThePrivateZoneFromItsListing() {
        HostedZone zone = new HostedZone(
                HostedZone.Cloud.ROUTE_53, "Z1", ZONE, true, List.of(), List.of(new HostedZone.Network("vpc-1", null)));
        PathFacts facts = new PathFacts(
                List.of(new Listing("aws", WWW, List.of(new Listing.Entry(zone, List.of(), null, null, null)), null)));

        ResolutionPath path = ResolutionPath.of(incident("record-missing", WWW.text(), "Z1"), WWW, facts);

        assertThat(path.inside())
                .containsExactly(new PathStop(
                        Part.PRIVATE, "example.com", List.of("Z1", "Lacks the name", "Attached to vpc-1")));
        assertThat(path.unused()).isEqualTo(Part.ZONE);
    }

    private static Incident incident(String cause, String subject, String scope) {
        return Samples.incident(subject)
                .of(cause, scope, Severity.CRITICAL)
                .quietly()
                .incident();
    }

    private static Trace trace(Trace.Ending ending, Trace.Step... steps) {
        return new Trace("public", QUESTION, List.of(steps), ending, null);
    }

    private static Trace.Step step(Name name, Name zone, Outcome outcome) {
        return new Trace.Step(
                name, List.of(Name.ROOT, zone.parent(), zone), List.of(new ServerReply(List.of(), outcome)));
    }

    private static Stream<PathStop> stops(ResolutionPath path) {
        return Stream.of(path.outside(), path.inside(), path.shared()).flatMap(List::stream);
    }
}
