package dev.parallax.localfleet;

import java.util.Map;

/** How to connect to a PostgreSQL database. */
public record Database(String jdbcUrl, String user, String password) {
    /** The variables that lead a service to it. */
    public Map<String, String> environment() {
        return Map.of(
                "QUARKUS_DATASOURCE_JDBC_URL", jdbcUrl,
                "QUARKUS_DATASOURCE_USERNAME", user,
                "QUARKUS_DATASOURCE_PASSWORD", password);
    }

    @Override
    public String toString() {
        return user + " at " + jdbcUrl;
    }
}
