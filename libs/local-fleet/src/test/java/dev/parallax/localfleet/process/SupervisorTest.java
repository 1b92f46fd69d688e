package dev.parallax.localfleet.process;

import static dev.parallax.localfleet.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisorTest {
    private final List<String> reports = new CopyOnWriteArrayList<>();

    @TempDir
    Path directory;

    private Supervisor supervisor;

    @BeforeEach
    void open() throws IOException {
        supervisor = new Supervisor(directory, reports::add);
    }

    @AfterEach
    void close() {
        supervisor.close();
    }

    @Test
    void restartsAChildThatDiesAndWaitsLongerEachTime() {
        var server = ShellServer.idle("cache", directory);
        supervisor.start(List.of(List.of(server)));

        for (int starts = 2; starts <= 3; starts++) {
            server.process().orElseThrow().destroyForcibly();
            int expected = starts;
            patiently().until(() -> server.starts().size() == expected);
        }

        assertThat(server.process()).isPresent();
        assertThat(reports)
                .anyMatch(line -> line.startsWith("cache exited with status 137; restarting it in 1 s"))
                .anyMatch(line -> line.startsWith("cache exited with status 137; restarting it in 2 s"));
    }

    @Test
    void restartsAChildThatIsKilledBeforeItWasEverReady() {
        var server = new ShellServer(
                "cache", directory, "[ -e tried ] || { touch tried; kill -9 $$; }; ready; exec sleep 600");

        supervisor.start(List.of(List.of(server)));

        assertThat(server.process()).isPresent();
    }

    @Test
    void givesUpOnAChildThatRefusesToStartAndQuotesIt() throws IOException {
        var neverReady = new ShellServer("slow", directory, "exec sleep 600");
        var broken = new ShellServer("cache", directory, "echo 'no such table' >&2; exit 7");
        Files.writeString(supervisor.log(broken), "from last week\n");

        assertThatThrownBy(() -> supervisor.start(List.of(List.of(neverReady, broken))))
                .isInstanceOf(LocalFleetException.class)
                .hasMessageContainingAll("cache exited with status 7", "cache.log", "no such table")
                .hasMessageNotContaining("last week");
    }

    @Test
    void stopsAServerOnlyWhenItsClientsAreGone() {
        var client = ShellServer.stoppingWith("client", directory, "sleep 0.5; echo client >> stopped");
        var store = ShellServer.stoppingWith("store", directory, "echo store >> stopped");
        supervisor.start(List.of(List.of(client), List.of(store)));

        supervisor.close();

        assertThat(directory.resolve("stopped")).hasContent("client\nstore");
        assertThat(client.process()).isEmpty();
        assertThat(store.process()).isEmpty();
        assertThat(reports).noneMatch(line -> line.contains("restarting"));
    }

    @Test
    void childrenStopWhenTheirParentIsKilled() throws IOException {
        var server = ShellServer.idle("cache", directory);
        List<String> command = new ArrayList<>(LaunchCommand.java(64));
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), Parent.class.getName(), directory.toString()));
        Process parent = new ProcessBuilder(command).start();
        try {
            patiently().until(() -> Files.exists(directory.resolve("supervising")));
            assertThat(server.process()).isPresent();
        } finally {
            parent.destroyForcibly();
        }

        patiently().until(() -> server.process().isEmpty());
    }

    @Test
    void endsWhatAnEarlierRunLeftBehindAndSparesAStrangerWithAReusedId() throws IOException {
        Process leftover = new ProcessBuilder("sleep", "600").start();
        Process stranger = new ProcessBuilder("sleep", "600").start();
        try {
            new PidFile(directory.resolve("run/cache.pid")).write(leftover.toHandle());
            Files.writeString(directory.resolve("run/store.pid"), stranger.pid() + " 1600000000000");
            Files.writeString(directory.resolve("run/torn.pid"), "");

            supervisor.endLeftovers();

            patiently().until(() -> !leftover.isAlive());
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            leftover.destroyForcibly();
            stranger.destroyForcibly();
        }
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] args) throws IOException {
            Path directory = Path.of(args[0]);
            new Supervisor(directory, line -> {}).start(List.of(List.of(ShellServer.idle("cache", directory))));
            Files.createFile(directory.resolve("supervising"));
        }
    }
}
