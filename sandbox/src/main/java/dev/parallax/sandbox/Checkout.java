package dev.parallax.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;

/** The source tree whose build holds the servers and services. */
public record Checkout(Path root) {
    /** The tree named by the {@code parallax.root} property, which the launcher and the build set. */
    public static Checkout current() {
        String root = System.getProperty("parallax.root");
        if (root == null) {
            throw new SandboxException("The property parallax.root is not set. Start Parallax with ./parallax.");
        }
        return new Checkout(Path.of(root).toAbsolutePath());
    }

    /** A file in a module's {@code target} directory, which must exist. */
    public Path built(String module, String file) {
        Path path = root.resolve(module).resolve("target").resolve(file);
        if (!Files.exists(path)) {
            throw new SandboxException(path + " is missing. Build it with `mvn package -DskipTests`.");
        }
        return path;
    }
}
