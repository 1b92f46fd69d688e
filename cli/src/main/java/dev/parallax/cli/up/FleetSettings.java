package dev.parallax.cli.up;

import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.TypedName;
import dev.parallax.localfleet.process.Ports;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user chose on the command line. */
public record FleetSettings(@Nullable Path configFile, List<TypedName> names, int port) {
    public String url() {
        return url(port);
    }

    public static String url(int port) {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    /** The value of {@code PARALLAX_NAMES}. A parsed name has no comma, which the URL it came from may have had. */
    String namesVariable() {
        return names.stream().map(TypedName::toString).collect(joining(","));
    }
}
