package dev.parallax.engine.rules;

/**
 * Where on the resolution path a cause lies.
 *
 * @param words what is wrong there, short enough to stand in the drawing
 */
public record Fault(Fault.Place place, String words) {
    public enum Place {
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

    public static final Fault UNKNOWN = new Fault(Place.NOWHERE, "");
}
