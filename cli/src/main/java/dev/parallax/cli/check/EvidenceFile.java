package dev.parallax.cli.check;

import dev.parallax.core.json.Json;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.report.SavedEvidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The file of {@code --save} and {@code --replay}. Its errors are {@link IllegalArgumentException}s for the user. */
record EvidenceFile(Path path) {
    private static final int MOST_MEGABYTES = 512;

    /** For before the check, so that its evidence is not collected in vain. */
    static EvidenceFile toWrite(Path path) {
        Path directory = path.toAbsolutePath().getParent();
        if (Files.isDirectory(path)
                || directory == null
                || !Files.isDirectory(directory)
                || !Files.isWritable(directory)) {
            throw new IllegalArgumentException(
                    "Cannot save to " + path + ": give a file in a directory that exists and can be written.");
        }
        return new EvidenceFile(path);
    }

    /** An earlier file is replaced only by a whole one. */
    Path save(Evidence evidence) {
        try {
            Path partial = Files.createTempFile(path.toAbsolutePath().getParent(), ".parallax", ".partial");
            try {
                Files.writeString(partial, Json.writePretty(SavedEvidence.of(evidence)) + "\n");
                return Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot save to " + path + ": " + e.getMessage(), e);
        }
    }

    Evidence load() {
        try {
            if (Files.size(path) > (long) MOST_MEGABYTES << 20) {
                throw new IllegalArgumentException("it is larger than " + MOST_MEGABYTES + " MB");
            }
            return SavedEvidence.parse(Json.text(Files.readAllBytes(path))).evidence();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + path
                            + (e instanceof NoSuchFileException ? ": there is no such file." : ": " + e.getMessage()),
                    e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(path + " is not evidence from 'check --save': " + e.getMessage(), e);
        }
    }
}
