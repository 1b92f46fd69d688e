package dev.parallax.diagnosis.evidence;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.Provider;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.watch.DeclaredZone;
import dev.parallax.core.watch.Target;
import java.time.Duration;
import java.util.List;

/**
 * What the user wants watched, and what should be true of it.
 *
 * @param vantages the configured ones; others may announce themselves
 * @param oneShot whether this is a single check, which has no history and so knows no ages
 */
public record Watch(
        List<Target> targets,
        List<DeclaredZone> zones,
        List<String> vantages,
        List<String> providers,
        Duration grace,
        boolean oneShot) {
    public static Watch of(Configuration configuration, List<Target> targets, boolean oneShot) {
        return new Watch(
                targets,
                configuration.zones(),
                configuration.vantages().stream().map(VantageSettings::name).toList(),
                configuration.providers().stream().map(Provider::name).toList(),
                configuration.diagnosis().provisioningGrace(),
                oneShot);
    }
}
