package dev.parallax.localfleet;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Deletes directories that Parallax itself made. Links are removed, never followed. */
public final class FileTrees {
    private FileTrees() {}

    public static void delete(Path directory) throws IOException {
        if (Files.exists(directory)) {
            // macOS has no SecureDirectoryStream, without which Guava refuses by default.
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
