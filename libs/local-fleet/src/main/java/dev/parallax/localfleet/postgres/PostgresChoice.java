package dev.parallax.localfleet.postgres;

import static java.util.stream.Collectors.joining;

import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.LocalFleetException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The versions of PostgreSQL at hand, in order of preference. */
public record PostgresChoice(List<PostgresBinaries> versions) {
    private static final int OLDEST_SUPPORTED = 14;

    /** Those installed, then the one that the build fetched. */
    public static PostgresChoice onThisMachine(Installation installation) {
        List<PostgresBinaries> versions = new ArrayList<>(InstalledPostgres.find());
        versions.removeIf(version -> version.major() < OLDEST_SUPPORTED);
        versions.add(new PostgresBundle(installation));
        return new PostgresChoice(versions);
    }

    /** The version that wrote the cluster, since no other can read it; for a new cluster, the preferred one. */
    PostgresBinaries forCluster(Path cluster) throws IOException {
        if (!Files.exists(cluster)) {
            return versions.get(0);
        }
        String written;
        try {
            written = Files.readString(cluster.resolve("PG_VERSION")).strip();
        } catch (NoSuchFileException e) {
            throw new LocalFleetException(
                    cluster + " is not a PostgreSQL data directory: it has no PG_VERSION. Nothing in it was changed."
                            + " Move it away, or choose another --data-dir.",
                    e);
        }
        return versions.stream()
                .filter(version -> written.equals(Integer.toString(version.major())))
                .findFirst()
                .orElseThrow(() -> new LocalFleetException(
                        "%s was written by PostgreSQL %s, and this machine has version %s. Nothing in it was changed."
                                        .formatted(cluster, written, majors())
                                + " Install the version that wrote it, convert it with pg_upgrade,"
                                + " or choose another --data-dir."));
    }

    private String majors() {
        return versions.stream()
                .map(version -> Integer.toString(version.major()))
                .distinct()
                .collect(joining(" and "));
    }
}
