package dev.parallax.localfleet.postgres;

import java.io.IOException;
import java.nio.file.Path;

/** One major version of PostgreSQL's programs. */
public interface PostgresBinaries {
    int major();

    /** The directory with {@code initdb} and {@code postgres}. If need be, they are unpacked under {@code scratch}. */
    Path bin(Path scratch) throws IOException;
}
