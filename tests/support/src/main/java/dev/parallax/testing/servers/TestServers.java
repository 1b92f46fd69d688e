package dev.parallax.testing.servers;

import com.google.common.base.Suppliers;
import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.LocalFleetException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Real servers for tests: containers where a Docker engine answers, and otherwise the servers of {@code parallax up}.
 * {@code PARALLAX_TEST_SERVERS=embedded} chooses the latter without asking Docker. None outlives the JVM.
 */
public final class TestServers {
    private static final Supplier<Boolean> DOCKER = Suppliers.memoize(
            () -> !"embedded".equals(System.getenv("PARALLAX_TEST_SERVERS")) && ContainerServers.dockerAnswers());
    private static final Supplier<Database> POSTGRES =
            Suppliers.memoize(() -> DOCKER.get() ? ContainerServers.postgres() : ThrowawayServers.postgres());
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private TestServers() {}

    /** A fresh, empty database, on a server that the whole JVM shares. */
    public static Database postgres() {
        Database server = POSTGRES.get();
        String name = "test_" + DATABASES.incrementAndGet();
        try (Connection connection = connect(server);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException | ClassNotFoundException e) {
            throw new LocalFleetException("Cannot create a test database as " + server + ": " + e.getMessage(), e);
        }
        String url = server.jdbcUrl();
        return new Database(url.substring(0, url.lastIndexOf('/') + 1) + name, server.user(), server.password());
    }

    /** A fresh broker with no topics. */
    public static Broker kafka() {
        return DOCKER.get() ? ContainerServers.kafka() : ThrowawayServers.kafka();
    }

    private static Connection connect(Database database) throws SQLException, ClassNotFoundException {
        // DriverManager alone would not find the driver from inside a Quarkus test's class loader.
        Class.forName("org.postgresql.Driver");
        return DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
    }
}
