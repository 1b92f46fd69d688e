package dev.parallax.notifier;

import dev.parallax.core.config.ConfigurationException;
import dev.parallax.core.config.ConfigurationFile;
import dev.parallax.core.config.Purpose;
import dev.parallax.notifier.channel.PublicUrl;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.nio.file.Path;
import java.util.Optional;

/** Refuses bad settings before Quarkus starts, which would first wait for its servers and then print a stack trace. */
@QuarkusMain
public final class NotifierMain {
    private static final int BAD_INPUT = 2;

    public static void main(String[] arguments) {
        try {
            setting("parallax.config", "PARALLAX_CONFIG")
                    .ifPresent(file -> ConfigurationFile.read(Path.of(file), Purpose.NOTIFIER, System.getenv()));
            setting("parallax.public-url", "PARALLAX_PUBLIC_URL").ifPresent(PublicUrl::parse);
        } catch (ConfigurationException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(BAD_INPUT);
        }
        Quarkus.run(arguments);
    }

    private static Optional<String> setting(String property, String variable) {
        return Optional.ofNullable(System.getProperty(property, System.getenv(variable)))
                .filter(value -> !value.isEmpty());
    }
}
