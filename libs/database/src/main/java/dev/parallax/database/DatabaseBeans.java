package dev.parallax.database;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jdbi.v3.core.Jdbi;

/** The service's own schema, as beans. */
final class DatabaseBeans {
    private DatabaseBeans() {}

    @Produces
    @Singleton
    static Transactions transactions(@ConfigProperty(name = "quarkus.flyway.schemas") String schema) {
        return new Transactions(schema);
    }

    @Produces
    @Singleton
    static Jdbi jdbi(DataSource pool, Transactions transactions) {
        return Jdbi.create(pool).setHandleCallbackDecorator(transactions);
    }
}
