package dev.parallax.diagnosis.web.path;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;

/**
 * Where on the resolution path a cause lies.
 *
 * @param words what is wrong there, short enough to stand in the drawing
 */
record Fault(Fault.Place place, String words) {
    enum Place {
        /** Parallax cannot tell. */
        NOWHERE,
        REGISTRY,
        /** Between a public zone, which is the subject, and its parent. */
        DELEGATION,
        /** The servers of the public zone that is the subject. */
        NAME_SERVERS,
        /** The public zone, although the subject is a private one. */
        PUBLIC_RECORD,
        /** The zone that is asked for the subject: a private one if the incident has a scope. */
        RECORD,
        /** The same, where any name of the CNAME chain may be the wrong one. */
        CHAIN,
        /** Between the public name servers and the resolver. */
        UPSTREAM,
        PRIVATE_ZONE,
        /** Between a private zone and the resolver. */
        ATTACHMENT,
        CLUSTER_RECORD,
        /** Between a controller and the zone that it writes to. */
        PUBLISHING,
        RESOLVER,
        /** Between the resolver and the vantage. */
        LAST_HOP,
        VANTAGE,
        /** Between the vantage and the service behind the name. */
        CONNECTION
    }

    static final Fault UNKNOWN = new Fault(Place.NOWHERE, "");

    private static final Map<String, Fault> BY_CAUSE = Map.ofEntries(
            at(Place.REGISTRY, "domain-suspended", "The registration is not in force"),
            at(Place.REGISTRY, "domain-expiring", "The registration ends soon"),
            at(Place.REGISTRY, "domain-not-registered", "It does not know the domain"),
            at(Place.DELEGATION, "duplicate-zone", "The delegation leads to a twin of the zone"),
            at(Place.DELEGATION, "registrar-ns-mismatch", "The delegation names the wrong servers"),
            at(Place.DELEGATION, "delegation-mismatch", "The delegation names the wrong servers"),
            at(Place.DELEGATION, "delegation-missing", "There is no delegation"),
            at(Place.DELEGATION, "glue-mismatch", "The glue is missing or wrong"),
            at(Place.DELEGATION, "dnssec-ds-mismatch", "The DS record does not match the zone's key"),
            at(Place.NAME_SERVERS, "lame-delegation", "Delegated servers do not serve it"),
            at(Place.NAME_SERVERS, "nameserver-unreachable", "Delegated servers are silent"),
            at(Place.NAME_SERVERS, "dnssec-signature-expired", "Its signatures are not valid now"),
            at(Place.NAME_SERVERS, "dnssec-signature-expiring", "Its signatures expire soon"),
            at(Place.NAME_SERVERS, "nameservers-out-of-sync", "Its servers disagree"),
            at(Place.PUBLIC_RECORD, "private-zone-only", "The record is not here"),
            at(Place.PRIVATE_ZONE, "private-zone-shadows-public", "It hides the public record"),
            at(Place.ATTACHMENT, "private-zone-not-attached", "The zone is not attached to the network"),
            at(Place.ATTACHMENT, "vpc-dns-disabled", "The VPC's DNS is switched off"),
            at(Place.ATTACHMENT, "forwarding-rule-overrides-zone", "A forwarding rule sends the queries elsewhere"),
            at(Place.CHAIN, "cname-loop", "The CNAMEs form a loop"),
            at(Place.CHAIN, "unexpected-answer", "The answer is not the expected one"),
            at(Place.RECORD, "placeholder-record", "The record is still a placeholder"),
            at(Place.RECORD, "record-in-wrong-zone", "The record is in another zone"),
            at(Place.RECORD, "dangling-alias", "The alias's target does not exist"),
            at(Place.RECORD, "load-balancer-missing", "The load balancer's name does not exist"),
            at(Place.RECORD, "record-missing", "The record is missing"),
            at(Place.RECORD, "record-not-owned", "The record is not the controller's to change"),
            at(Place.RECORD, "record-stale", "The record is out of date"),
            at(Place.CLUSTER_RECORD, "cluster-host-entry-missing", "The hosts entry is missing"),
            at(Place.CLUSTER_RECORD, "service-missing", "There is no such Service"),
            at(Place.CLUSTER_RECORD, "service-not-ready", "The Service has no ready endpoint"),
            at(Place.PUBLISHING, "controller-rbac-denied", "The controller may not read its sources"),
            at(Place.PUBLISHING, "controller-not-running", "The controller is not running"),
            at(Place.PUBLISHING, "controller-cloud-error", "The provider refuses the controller"),
            at(Place.PUBLISHING, "controller-filter-excludes", "The controller's settings skip the name"),
            at(Place.UPSTREAM, "resolver-upstream-failure", "The resolver gets no answers from outside"),
            at(Place.RESOLVER, "cluster-dns-down", "No pod is ready"),
            at(Place.RESOLVER, "cluster-dns-misconfigured", "Its Corefile is at fault"),
            at(Place.RESOLVER, "resolver-inconsistent", "Its answers flip"),
            at(Place.RESOLVER, "resolver-refuses", "It refuses queries"),
            at(Place.RESOLVER, "resolver-slow", "It is slow"),
            at(Place.RESOLVER, "resolver-overrides-answer", "It overrides the zone's answer"),
            at(Place.RESOLVER, "negative-cache", "It repeats a cached denial"),
            at(Place.RESOLVER, "stale-cache", "It repeats an older answer"),
            at(Place.LAST_HOP, "resolver-unreachable", "No reply arrives"),
            at(Place.LAST_HOP, "resolver-loses-queries", "Queries get lost"),
            at(Place.LAST_HOP, "tcp-blocked", "TCP does not get through"),
            at(Place.LAST_HOP, "aaaa-lookup-fails", "AAAA queries come back as errors"),
            at(Place.VANTAGE, "search-path-hijack", "A search domain answers first"),
            at(Place.VANTAGE, "search-path-abort", "Lookups stop at a search domain"),
            at(Place.VANTAGE, "vantage-silent", "Its probe is silent"),
            at(Place.CONNECTION, "endpoint-failing", "DNS works, and the endpoint does not"),
            entry("unexplained", UNKNOWN));

    /** Empty for a cause that only a newer replica knows. */
    static Optional<Fault> of(String cause) {
        return Optional.ofNullable(BY_CAUSE.get(cause));
    }

    private static Map.Entry<String, Fault> at(Place place, String cause, String words) {
        return entry(cause, new Fault(place, words));
    }
}
