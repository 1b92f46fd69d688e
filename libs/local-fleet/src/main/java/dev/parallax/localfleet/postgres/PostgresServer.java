package dev.parallax.localfleet.postgres;

import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.FileTrees;
import dev.parallax.localfleet.LocalFleetException;
import dev.parallax.localfleet.process.LaunchCommand;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.localfleet.process.Programs;
import dev.parallax.localfleet.process.Server;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** PostgreSQL on loopback, with its cluster under {@code postgres} in a given directory. */
public final class PostgresServer implements Server {
    private static final String USER = "parallax";
    private static final int STATUS_LINE = 7;

    private final Path directory;
    private final Path cluster;
    private final PostgresBinaries binaries;
    private final String password;
    private final int port = Ports.free();

    private PostgresServer(Path directory, PostgresChoice choice) throws IOException {
        this.directory = directory;
        cluster = directory.resolve("postgres");
        binaries = choice.forCluster(cluster);
        password = password(directory.resolve("postgres.password"), cluster);
    }

    /** Refuses a cluster that no version at hand can run, before anything is written. */
    public static PostgresServer in(Path directory, PostgresChoice choice) throws IOException {
        return new PostgresServer(directory.toAbsolutePath(), choice);
    }

    private static String password(Path file, Path cluster) throws IOException {
        if (!Files.exists(cluster)) {
            byte[] random = new byte[24];
            new SecureRandom().nextBytes(random);
            writePrivately(file, HexFormat.of().formatHex(random));
        } else if (!Files.exists(file)) {
            throw new LocalFleetException(file + " is missing. It holds the password of the database in " + cluster
                    + ": restore it, or choose another --data-dir.");
        }
        return Files.readString(file).strip();
    }

    private static void writePrivately(Path file, String secret) throws IOException {
        Files.deleteIfExists(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(file, secret + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    }

    public Database database() {
        return new Database("jdbc:postgresql://" + Ports.LOOPBACK + ":" + port + "/postgres", USER, password);
    }

    @Override
    public String name() {
        return "postgres";
    }

    @Override
    public LaunchCommand prepare() throws IOException {
        Path bin = binaries.bin(directory);
        PostgresAccount account = PostgresAccount.reaching(bin, directory);
        if (!Files.exists(cluster)) {
            createCluster(bin, account);
        }
        account.own(cluster);
        dropLockOfStranger();
        List<String> command = List.of(
                bin.resolve("postgres").toString(),
                "-D",
                cluster.toString(),
                "--port=" + port,
                "--listen_addresses=" + Ports.LOOPBACK,
                "--unix_socket_directories=",
                "--fsync=on",
                "--log_checkpoints=off");
        // SIGTERM would wait for every client to leave; SIGINT is the fast, clean shutdown.
        return new LaunchCommand(
                account.run(command),
                Map.of("LC_ALL", "C", "PATH", System.getenv().getOrDefault("PATH", "/usr/bin:/bin")),
                directory,
                LaunchCommand.Signal.INT);
    }

    /** Works beside the cluster's place and then moves in, so that an interrupted start leaves no half of one. */
    private void createCluster(Path bin, PostgresAccount account) throws IOException {
        Path partial = directory.resolve("postgres.partial");
        FileTrees.delete(partial);
        Files.createDirectory(partial);
        writePrivately(partial.resolve("password"), password);
        account.own(partial);
        Programs.Result result = Programs.run(account.run(List.of(
                bin.resolve("initdb").toString(),
                "--pgdata=" + partial.resolve("data"),
                "--username=" + USER,
                "--pwfile=" + partial.resolve("password"),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale")));
        if (!result.succeeded()) {
            throw new LocalFleetException(
                    "PostgreSQL could not create its data in " + cluster + ":\n" + result.output());
        }
        Files.move(partial.resolve("data"), cluster);
        FileTrees.delete(partial);
    }

    /** PostgreSQL clears a stale lock itself, unless its process id has since gone to another program. */
    private void dropLockOfStranger() throws IOException {
        boolean stranger = lockFile().stream()
                .limit(1)
                .filter(pid -> pid.matches("\\d{1,18}"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .anyMatch(holder -> !holder.info().command().orElse("").contains("postgres"));
        if (stranger) {
            Files.delete(cluster.resolve("postmaster.pid"));
        }
    }

    @Override
    public boolean isReady(long pid) {
        List<String> lines = lockFile();
        return lines.size() > STATUS_LINE
                && lines.get(0).equals(Long.toString(pid))
                && lines.get(STATUS_LINE).strip().equals("ready");
    }

    /** Where the server writes its process id and its status, which is also how pg_ctl waits for it. */
    private List<String> lockFile() {
        try {
            return Files.readAllLines(cluster.resolve("postmaster.pid"), StandardCharsets.ISO_8859_1);
        } catch (IOException notRunning) {
            return List.of();
        }
    }
}
