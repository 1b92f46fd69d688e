package dev.parallax.simulator.dns;

/** A question that a server got, with the name in lower case and without the final dot. */
public record Query(String name, String type, Transport transport) {
    /** How it came. */
    public enum Transport {
        UDP,
        TCP,
        /** From one of the world's own resolvers, in memory. */
        RESOLVER
    }
}
