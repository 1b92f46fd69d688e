package dev.parallax.localfleet.postgres;

import static dev.parallax.localfleet.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.LocalFleetException;
import dev.parallax.localfleet.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
    private static final PostgresChoice PREFERRED = PostgresChoice.onThisMachine(Installation.current());
    private static final PostgresChoice NONE_INSTALLED =
            new PostgresChoice(List.of(new PostgresBundle(Installation.current())));

    private final List<ChildProcess> children = new ArrayList<>();

    @TempDir
    Path home;

    private Path directory;

    @BeforeEach
    void closeTheParentToOtherUsers() throws IOException {
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx------"));
        directory = Files.createDirectory(home.resolve("my data"));
    }

    @AfterEach
    void stop() {
        children.forEach(ChildProcess::stop);
    }

    @Test
    void keepsCommittedRowsThroughAKill() throws Exception {
        Database first = start(PREFERRED);
        assertThat(ask(first, "SHOW fsync")).isEqualTo("on");
        assertThat(ask(first, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
        try (Connection connection = connect(first)) {
            connection.createStatement().execute("CREATE TABLE note AS SELECT 'kept' AS body");
        }
        ChildProcess server = children.get(0);
        List<ProcessHandle> backends = server.handle().children().toList();
        server.handle().destroyForcibly();
        assertThat(server.awaitExit()).isEqualTo(137);
        patiently()
                .until(() -> backends.stream()
                        .allMatch(backend -> backend.info().command().isEmpty()));

        assertThat(ask(start(PREFERRED), "SELECT body FROM note")).isEqualTo("kept");
    }

    @Test
    void asksForAPasswordThatOnlyTheOwnerCanRead() throws Exception {
        Database database = start(PREFERRED);

        assertThatThrownBy(() -> connect(new Database(database.jdbcUrl(), database.user(), "guess")))
                .hasMessageContaining("password authentication failed");
        Path file = directory.resolve("postgres.password");
        assertThat(file).hasContent(database.password());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void runsTheBundledVersionAndStaysOnItWhenAnotherIsInstalledLater() throws Exception {
        assertThat(ask(start(NONE_INSTALLED), "SHOW server_version")).startsWith(PostgresBundle.MAJOR + ".");
        stop();
        var later = new PostgresChoice(
                List.of(new InstalledPostgres(home.resolve("bin"), 99), new PostgresBundle(Installation.current())));

        assertThat(ask(start(later), "SHOW server_version")).startsWith(PostgresBundle.MAJOR + ".");
    }

    @Test
    void startsWhenTheIdInAStaleLockNowBelongsToAnotherProgram() throws Exception {
        PostgresServer.in(directory, PREFERRED).prepare();
        Path lock = directory.resolve("postgres/postmaster.pid");
        Files.writeString(lock, ProcessHandle.current().pid() + "\n");

        assertThat(ask(start(PREFERRED), "SELECT 1")).isEqualTo("1");
    }

    @Test
    void refusesDataWhosePasswordIsLost() throws IOException {
        Path cluster = Files.createDirectory(directory.resolve("postgres"));
        Files.writeString(cluster.resolve("PG_VERSION"), PostgresBundle.MAJOR + "\n");

        assertThatThrownBy(() -> PostgresServer.in(directory, NONE_INSTALLED))
                .isInstanceOf(LocalFleetException.class)
                .hasMessageContaining("postgres.password is missing");
    }

    @Test
    void refusesADirectoryThatHoldsSomethingElse() throws IOException {
        Path notes = Files.createDirectory(directory.resolve("postgres")).resolve("notes.txt");
        Files.writeString(notes, "mine");

        assertThatThrownBy(() -> PostgresServer.in(directory, PREFERRED))
                .isInstanceOf(LocalFleetException.class)
                .hasMessageContaining("not a PostgreSQL data directory");
        assertThat(notes).hasContent("mine");
    }

    private Database start(PostgresChoice choice) throws IOException {
        PostgresServer server = PostgresServer.in(directory, choice);
        ChildProcess child = ChildProcess.start(server.prepare(), directory.resolve("postgres.log"));
        children.add(child);
        child.awaitReady(server, Duration.ofMinutes(2));
        return server.database();
    }

    private static Connection connect(Database database) throws SQLException {
        return DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
    }

    private static String ask(Database database, String query) throws SQLException {
        try (Connection connection = connect(database);
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
