package dev.parallax.localfleet.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A shell script as a server. It is ready once it has run {@code ready}. */
record ShellServer(String name, Path directory, String script) implements Server {
    /** Serves until it is asked to stop, and then runs the given commands. */
    static ShellServer stoppingWith(String name, Path directory, String commands) {
        return new ShellServer(
                name, directory, "trap '" + commands + "; exit' TERM; ready; while :; do sleep 0.1; done");
    }

    static ShellServer idle(String name, Path directory) {
        return stoppingWith(name, directory, ":");
    }

    @Override
    public LaunchCommand prepare() {
        String ready = "ready() { echo $$ >> " + name + ".starts; }; ";
        return new LaunchCommand(
                List.of("/bin/sh", "-c", ready + script), System.getenv(), directory, LaunchCommand.Signal.TERM);
    }

    @Override
    public boolean isReady(long pid) {
        return starts().contains(pid);
    }

    /** The process id of each run that became ready. */
    List<Long> starts() {
        try {
            return Files.readAllLines(directory.resolve(name + ".starts")).stream()
                    .map(Long::valueOf)
                    .toList();
        } catch (IOException none) {
            return List.of();
        }
    }

    /** Its latest process, if that still runs. */
    Optional<ProcessHandle> process() {
        return starts().stream()
                .reduce((earlier, later) -> later)
                .flatMap(ProcessHandle::of)
                .filter(process -> process.info().command().isPresent());
    }
}
