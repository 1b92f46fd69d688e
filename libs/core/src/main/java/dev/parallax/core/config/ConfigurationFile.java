package dev.parallax.core.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the configuration file. */
public final class ConfigurationFile {
    private static final int MOST_MEBIBYTES = 32;

    private ConfigurationFile() {}

    /**
     * Reads what the purpose uses. The other sections are as in {@link Configuration#EMPTY}.
     *
     * @param env the environment, for <code>${NAME}</code>
     * @throws ConfigurationException with all of the file's errors
     */
    public static Configuration read(Path file, Purpose purpose, Map<String, String> env) {
        return read(file, purpose, env, warning -> {});
    }

    /** Also tells of what is allowed but may be a mistake. */
    public static Configuration read(Path file, Purpose purpose, Map<String, String> env, Consumer<String> onWarning) {
        return parse(file, text(file), purpose, env, onWarning);
    }

    static String text(Path file) {
        return TextFile.read(file, MOST_MEBIBYTES);
    }

    static Configuration parse(
            Path file, String text, Purpose purpose, Map<String, String> env, Consumer<String> onWarning) {
        Problems problems = new Problems(file);
        Setting root = new Setting(YamlDocument.parse(text, problems), "", problems, new Variables(env), true);
        root.hasKeys(
                "defaults",
                "vantages",
                "targets",
                "zones",
                "providers",
                "dns",
                "diagnosis",
                "receivers",
                "routes",
                "alerts");
        Configuration configuration = sections(root, purpose, file);
        problems.throwIfAny();
        problems.warnings().forEach(onWarning);
        return configuration;
    }

    private static Configuration sections(Setting root, Purpose purpose, Path file) {
        Configuration.Defaults defaults =
                purpose.readsVantages() ? defaults(root.get("defaults")) : Configuration.Defaults.STANDARD;
        List<VantageSettings> vantages =
                purpose.readsVantages() ? VantagesSection.read(root.get("vantages"), purpose, file) : List.of();
        ListedVantages listed = new ListedVantages(vantages, purpose);
        AlertingSections alerting =
                purpose.readsAlerting() ? AlertingSections.read(root, purpose) : AlertingSections.NONE;
        return new Configuration(
                defaults,
                vantages.stream()
                        .filter(vantage -> purpose.keeps(vantage.name()))
                        .toList(),
                purpose.readsTargets()
                        ? TargetsSection.read(root.get("targets"), defaults.interval(), listed)
                        : List.of(),
                purpose.readsTargets() ? ZonesSection.read(root.get("zones")) : List.of(),
                purpose.readsVantages() ? ProvidersSection.read(root.get("providers"), purpose, listed) : List.of(),
                purpose.readsDns() ? DnsSection.read(root.get("dns")) : Configuration.Dns.INTERNET,
                purpose.readsTargets() ? diagnosis(root.get("diagnosis")) : Configuration.Diagnosis.STANDARD,
                alerting.receivers(),
                alerting.routes(),
                alerting.alerts());
    }

    private static Configuration.Defaults defaults(Setting section) {
        section.hasKeys("interval", "timeout");
        Configuration.Defaults standard = Configuration.Defaults.STANDARD;
        return new Configuration.Defaults(
                section.get("interval").as(Durations::interval).orElse(standard.interval()),
                section.get("timeout").as(Durations::positive).orElse(standard.timeout()));
    }

    private static Configuration.Diagnosis diagnosis(Setting section) {
        section.hasKeys("provisioning-grace", "retention", "flap-window");
        Configuration.Diagnosis standard = Configuration.Diagnosis.STANDARD;
        return new Configuration.Diagnosis(
                section.get("provisioning-grace").as(Durations::parse).orElse(standard.provisioningGrace()),
                section.get("retention").as(Durations::positive).orElse(standard.retention()),
                section.get("flap-window").as(Durations::parse).orElse(standard.flapWindow()));
    }
}
