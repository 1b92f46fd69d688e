package dev.parallax.sandbox;

/** How to connect to a PostgreSQL database. */
public record Database(String jdbcUrl, String user, String password) {
    @Override
    public String toString() {
        return user + " at " + jdbcUrl;
    }
}
