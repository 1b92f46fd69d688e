package dev.parallax.core.fact;

/**
 * What diagnosis sends itself along the way of a heartbeat that is late. If it arrives promptly, the fault lies with the
 * probe, and not with Kafka or diagnosis.
 */
public record Echo(String vantage) implements Fact {
    public static String key(String vantage) {
        return "echo " + vantage;
    }

    @Override
    public String key() {
        return key(vantage);
    }
}
