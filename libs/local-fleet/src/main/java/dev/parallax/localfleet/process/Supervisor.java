package dev.parallax.localfleet.process;

import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts servers together, restarts those that die, and stops them in order. */
public final class Supervisor implements AutoCloseable {
    private final Path logs;
    private final Path pids;
    private final Consumer<String> report;
    private final List<List<SupervisedServer>> tiers = new ArrayList<>();
    private boolean closed;

    /**
     * The caller must have the directory to itself.
     *
     * @param report takes a line for the user whenever a server comes or goes
     */
    public Supervisor(Path directory, Consumer<String> report) throws IOException {
        this.logs = Files.createDirectories(directory.resolve("logs"));
        this.pids = Files.createDirectories(directory.resolve("run"));
        this.report = report;
    }

    public Path log(Server server) {
        return logs.resolve(server.name() + ".log");
    }

    /** Ends the children of an earlier supervisor in this directory, which would hold its ports and files. */
    public void endLeftovers() throws IOException {
        List<PidFile> files;
        try (Stream<Path> entries = Files.list(pids)) {
            files = entries.filter(file -> file.toString().endsWith(".pid"))
                    .map(PidFile::new)
                    .toList();
        }
        List<ProcessHandle> leftovers = new ArrayList<>();
        for (PidFile file : files) {
            file.leftover().ifPresent(leftovers::add);
        }
        if (!leftovers.isEmpty()) {
            report.accept("Stopping what an earlier run left behind");
        }
        // All at once, since PostgreSQL waits for its clients.
        leftovers.forEach(ProcessHandle::destroy);
        for (ProcessHandle leftover : leftovers) {
            if (!PidFile.end(leftover)) {
                throw new LocalFleetException("Process " + leftover.pid() + " of an earlier run still uses "
                        + pids.getParent() + " and cannot be stopped. End it, and try again.");
            }
        }
    }

    /**
     * Starts all the servers at once, and returns when all serve. Throws as soon as one cannot.
     *
     * @param stopOrder groups of servers, each of which is gone before the next is asked to stop
     */
    public void start(List<List<Server>> stopOrder) {
        List<CompletableFuture<Void>> ready = launch(stopOrder);
        CompletableFuture<Void> all = CompletableFuture.allOf(ready.toArray(CompletableFuture<?>[]::new));
        for (CompletableFuture<Void> one : ready) {
            var unused = one.exceptionally(failure -> {
                all.completeExceptionally(failure);
                return null;
            });
        }
        try {
            all.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LocalFleetException known ? known : e;
        }
    }

    private synchronized List<CompletableFuture<Void>> launch(List<List<Server>> stopOrder) {
        if (closed) {
            throw new LocalFleetException("Stopped before anything started.");
        }
        stopOrder.forEach(tier -> tiers.add(tier.stream().map(this::supervise).toList()));
        return tiers.stream().flatMap(List::stream).map(SupervisedServer::start).toList();
    }

    private SupervisedServer supervise(Server server) {
        return new SupervisedServer(server, log(server), new PidFile(pids.resolve(server.name() + ".pid")), report);
    }

    /** Returns when every child is gone. */
    @Override
    public synchronized void close() {
        closed = true;
        for (List<SupervisedServer> tier : tiers) {
            tier.forEach(SupervisedServer::askToStop);
            tier.forEach(SupervisedServer::awaitStop);
        }
    }
}
