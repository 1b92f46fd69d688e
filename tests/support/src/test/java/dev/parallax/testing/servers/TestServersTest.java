package dev.parallax.testing.servers;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.localfleet.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

class TestServersTest {
    @Test
    void everyDatabaseStartsEmpty() throws SQLException {
        try (Connection first = connect(TestServers.postgres());
                Connection second = connect(TestServers.postgres())) {
            first.createStatement().execute("CREATE TABLE note (body text)");

            assertThat(first.getMetaData().getTables(null, null, "note", null).next())
                    .isTrue();
            assertThat(second.getMetaData().getTables(null, null, "note", null).next())
                    .isFalse();
        }
    }

    @Test
    void aBrokerServesAsSoonAsItIsHandedOver() throws Exception {
        try (Broker broker = TestServers.kafka();
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
            assertThat(admin.listTopics().names().get()).isEmpty();

            admin.createTopics(List.of(new NewTopic("notes", 1, (short) 1)))
                    .all()
                    .get();

            patiently()
                    .untilAsserted(
                            () -> assertThat(admin.listTopics().names().get()).containsExactly("notes"));
        }
    }

    private static Connection connect(Database database) throws SQLException {
        return DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
    }
}
