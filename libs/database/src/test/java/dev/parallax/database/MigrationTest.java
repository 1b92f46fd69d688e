package dev.parallax.database;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.localfleet.Database;
import dev.parallax.testing.servers.TestServers;
import io.quarkus.runtime.StartupEvent;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MigrationTest {
    private final Database database = TestServers.postgres();
    private final Handle operator = connections().open();
    private final ExecutorService replicas = Executors.newCachedThreadPool();

    @AfterEach
    void close() {
        replicas.shutdownNow();
        operator.close();
    }

    @Test
    void replicasThatStartTogetherMigrateOnce() throws Exception {
        for (Future<?> start : replicas.invokeAll(Collections.nCopies(3, start(connections(), "db/good")))) {
            start.get();
        }

        assertThat(column("select note from service.notes")).containsExactly("first");
    }

    @Test
    void leavesNothingInTheSession() throws Exception {
        String state = "select concat_ws(' ', current_setting('search_path'), current_setting('role'),"
                + " (select count(*) from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()))";
        List<String> before = column(state);

        start(Jdbi.create(operator.getConnection()), "db/good").call();

        assertThat(column(state)).isEqualTo(before);
    }

    @Test
    void aMistakeStopsTheStartAndUndoesEveryMigrationOfIt() {
        assertThatThrownBy(start(connections(), "db/good", "db/broken")::call)
                .isInstanceOf(FlywayException.class)
                .hasMessageContaining("no_such_table");

        assertThat(column("select nspname from pg_namespace")).doesNotContain("service");
    }

    @Test
    void beginsAgainWhenItLosesItsConnection() throws Exception {
        start(connections(), "db/good").call();
        operator.begin().execute("lock table service.flyway_schema_history");
        Future<?> start = replicas.submit(start(connections(), "db/good"));

        patiently().until(() -> column("""
                        select pg_terminate_backend(pid) from pg_locks
                        where relation = 'service.flyway_schema_history'::regclass and not granted
                        """).contains("t"));
        operator.rollback();

        start.get();
        assertThat(column("select note from service.notes")).containsExactly("first");
    }

    private Jdbi connections() {
        return Jdbi.create(database.jdbcUrl(), database.user(), database.password());
    }

    private static Callable<Boolean> start(Jdbi jdbi, String... locations) {
        Flyway flyway =
                Flyway.configure().schemas("service").locations(locations).load();
        return () -> {
            new Migration(jdbi.setHandleCallbackDecorator(new Transactions("service")), flyway)
                    .start(new StartupEvent());
            return true;
        };
    }

    private List<String> column(String sql) {
        return operator.select(sql).mapTo(String.class).list();
    }
}
