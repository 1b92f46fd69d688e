package dev.parallax.localfleet.postgres;

import dev.parallax.localfleet.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A PostgreSQL server that is installed on this machine. */
record InstalledPostgres(Path bin, int major) implements PostgresBinaries {
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d{1,3})");

    /** The one on the PATH first, then those that packages keep off the PATH, newest first. */
    static List<InstalledPostgres> find() {
        Stream<Path> packaged = Stream.of(
                        versionsIn("/usr/lib/postgresql", ""),
                        versionsIn("/usr", "pgsql-"),
                        versionsIn("/usr/local", "pgsql"),
                        versionsIn("/opt/homebrew/opt", "postgresql"),
                        versionsIn("/usr/local/opt", "postgresql"),
                        versionsIn("/Applications/Postgres.app/Contents/Versions", ""))
                .flatMap(List::stream);
        return Stream.concat(
                        Programs.onPath("postgres").map(Path::getParent).flatMap(InstalledPostgres::at).stream(),
                        packaged.flatMap(bin -> at(bin).stream())
                                .sorted(Comparator.comparingInt(InstalledPostgres::major)
                                        .reversed()))
                .toList();
    }

    private static List<Path> versionsIn(String parent, String prefix) {
        try (Stream<Path> entries = Files.list(Path.of(parent))) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith(prefix))
                    .map(entry -> entry.resolve("bin"))
                    .toList();
        } catch (IOException notOnThisSystem) {
            return List.of();
        }
    }

    private static Optional<InstalledPostgres> at(Path bin) {
        if (!Files.isExecutable(bin.resolve("initdb"))) {
            return Optional.empty();
        }
        Matcher version =
                VERSION.matcher(Programs.run(List.of(bin.resolve("postgres").toString(), "--version"))
                        .output());
        return version.find()
                ? Optional.of(new InstalledPostgres(bin, Integer.parseInt(version.group(1))))
                : Optional.empty();
    }

    @Override
    public Path bin(Path scratch) {
        return bin;
    }
}
