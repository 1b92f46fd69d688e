package dev.parallax.stories.causes;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.simulator.dns.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** Loads the collectors' classes once, which on a busy machine takes longer than a short timeout. */
final class CollectorWarmUp {
    private static boolean done;

    private CollectorWarmUp() {}

    static synchronized void once() {
        if (done) {
            return;
        }
        try (World world = World.start(Clock.systemUTC())) {
            world.domain("example.com");
            Path file = Files.createTempFile("parallax", ".yaml");
            Files.writeString(
                    file,
                    world.dnsSection() + "targets: [www.example.com]\nvantages: [{name: public, resolvers: ['"
                            + world.resolver().socket() + "']}]");
            Configuration configuration = ConfigurationFile.read(file, Purpose.CHECK, Map.of());
            Files.delete(file);
            CheckOutcome.of(configuration, world.clock());
            done = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
