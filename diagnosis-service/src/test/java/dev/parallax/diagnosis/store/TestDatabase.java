package dev.parallax.diagnosis.store;

import dev.parallax.localfleet.Database;
import dev.parallax.testing.servers.TestServers;
import java.util.Properties;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;

/** A fresh database with the service's schema. */
public final class TestDatabase {
    private TestDatabase() {}

    public static Jdbi create() {
        return migrate(TestServers.postgres());
    }

    static Jdbi migrate(Database database) {
        Flyway.configure()
                .dataSource(database.jdbcUrl(), database.user(), database.password())
                .schemas("diagnosis")
                .load()
                .migrate();
        Properties properties = new Properties();
        properties.setProperty("user", database.user());
        properties.setProperty("password", database.password());
        properties.setProperty("currentSchema", "diagnosis");
        return Jdbi.create(database.jdbcUrl(), properties);
    }
}
