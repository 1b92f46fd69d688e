package dev.parallax.localfleet.postgres;

import dev.parallax.localfleet.FileTrees;
import dev.parallax.localfleet.Installation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL that the build fetched, for a machine that has none installed. */
record PostgresBundle(Installation installation) implements PostgresBinaries {
    static final int MAJOR = 17;

    @Override
    public int major() {
        return MAJOR;
    }

    @Override
    public Path bin(Path scratch) throws IOException {
        Path home = scratch.resolve("postgres-" + MAJOR + "-binaries");
        if (!Files.exists(home)) {
            Path partial = scratch.resolve(home.getFileName() + ".partial");
            FileTrees.delete(partial);
            unpack(partial);
            Files.move(partial, home);
        }
        return home.resolve("bin");
    }

    private void unpack(Path home) throws IOException {
        Path file = installation.built(Installation.LOCAL_FLEET, "postgres-" + MAJOR + ".jar");
        try (var jar = new ZipFile(file.toFile())) {
            ZipEntry archive = jar.stream()
                    .filter(entry -> entry.getName().endsWith(".txz"))
                    .findFirst()
                    .orElseThrow(() -> new IOException(file + " holds no PostgreSQL"));
            try (var tar = new TarArchiveInputStream(
                    new XZInputStream(new BufferedInputStream(jar.getInputStream(archive))))) {
                for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                    write(entry, tar, home.normalize());
                }
            }
        }
    }

    private static void write(TarArchiveEntry entry, InputStream content, Path home) throws IOException {
        Path path = home.resolve(entry.getName()).normalize();
        if (!path.startsWith(home)) {
            throw new IOException("PostgreSQL's archive has an entry outside it: " + entry.getName());
        }
        Files.createDirectories(entry.isDirectory() ? path : path.getParent());
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
            Files.createLink(path, home.resolve(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
            Files.copy(content, path);
            boolean executable = (entry.getMode() & 0b001_000_000) != 0;
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
        }
    }
}
