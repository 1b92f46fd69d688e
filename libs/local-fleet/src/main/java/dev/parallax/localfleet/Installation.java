package dev.parallax.localfleet;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the built servers and services are: in a source tree, or in an unpacked release archive. */
public record Installation(Path root) {
    /** The module whose build fetches Kafka and PostgreSQL. */
    public static final String LOCAL_FLEET = "libs/local-fleet";

    /** The tree named by the {@code parallax.root} property, which the launcher and the build set. */
    public static Installation current() {
        String root = System.getProperty("parallax.root");
        if (root == null) {
            throw new LocalFleetException("The property parallax.root is not set. Start Parallax with ./parallax.");
        }
        return new Installation(Path.of(root).toAbsolutePath());
    }

    /** A file that a module's build made, which must exist. The module is given by its directory in the source tree. */
    public Path built(String module, String file) {
        boolean release = isRelease();
        Path path = (release
                        ? root.resolve("lib").resolve(Path.of(module).getFileName())
                        : root.resolve(module).resolve("target"))
                .resolve(file);
        if (!Files.exists(path)) {
            throw new LocalFleetException(path + " is missing. "
                    + (release ? "Unpack the archive again." : "Build it with `mvn package -DskipTests`."));
        }
        return path;
    }

    /** The script that starts this Parallax. */
    public Path launcher() {
        return root.resolve(isRelease() ? "bin/parallax" : "parallax");
    }

    /** The launcher goes by the same file. */
    private boolean isRelease() {
        return Files.exists(root.resolve("lib/cli/cli.jar"));
    }
}
