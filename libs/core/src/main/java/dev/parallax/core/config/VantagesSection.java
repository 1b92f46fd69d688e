package dev.parallax.core.config;

import com.google.common.base.Strings;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.watch.Vantage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code vantages}. */
final class VantagesSection {
    private static final Function<String, Vantage.Kind> KIND =
            Forms.oneOf(Vantage.Kind.known().toArray(Vantage.Kind[]::new), Vantage.Kind::word);
    private static final Function<String, Vantage.Stub> STUB = Forms.oneOf(Vantage.Stub.values(), Vantage.Stub::word);

    private final Purpose purpose;
    private final Path file;
    private final UniqueNames names = new UniqueNames();

    private VantagesSection(Purpose purpose, Path file) {
        this.purpose = purpose;
        this.file = file;
    }

    /** All that are listed, since defaults depend on vantages that the purpose does not keep. */
    static List<VantageSettings> read(Setting section, Purpose purpose, Path file) {
        VantagesSection reader = new VantagesSection(purpose, file);
        List<VantageSettings> vantages = section.items().stream()
                .flatMap(entry -> reader.vantage(entry).stream())
                .toList();
        Set<String> listed =
                section.items().isEmpty() ? Set.of(VantageSettings.THIS_MACHINE.name()) : reader.names.all();
        for (String named : purpose.namedVantages()) {
            if (!listed.contains(named)) {
                section.error("this probe's vantage " + Wording.quoted(named) + " (PARALLAX_VANTAGE) is not listed; "
                        + Wording.choices(named, listed));
            }
        }
        return vantages;
    }

    private Optional<VantageSettings> vantage(Setting entry) {
        if (!entry.hasKeys(
                "name",
                "kind",
                "network",
                "labels",
                "resolvers",
                "resolv-conf",
                "stubs",
                "max-queries-per-second",
                "kubernetes")) {
            return Optional.empty();
        }
        Setting nameSetting = entry.get("name")
                .needingVariables(purpose.readsDns() && purpose.namedVantages().isEmpty())
                .required("a name such as prod-vpc");
        String name = nameSetting.as(Forms::vantageName).orElse("");
        if (!name.isEmpty()) {
            names.add(name, nameSetting);
        }
        Setting keys = entry.needingVariables(purpose.probesFrom(name));
        Vantage.Kind kind = kind(keys.get("kind").needingVariables(purpose.keeps(name)), name, nameSetting);
        List<ServerAddress> resolvers = keys.get("resolvers").list(ResolvConfFile::server);
        List<Vantage.Stub> stubs = keys.get("stubs").list(STUB);
        VantageSettings vantage = new VantageSettings(
                name,
                kind,
                keys.get("network").text().orElse(null),
                Forms.labels(keys.get("labels")),
                resolvers,
                resolvConf(keys.get("resolv-conf"), name, resolvers),
                stubs.isEmpty() ? List.of(Vantage.Stub.GLIBC) : stubs,
                keys.get("max-queries-per-second")
                        .as(Forms::positiveNumber)
                        .orElse(VantageSettings.DEFAULT_QUERIES_PER_SECOND),
                kubernetes(keys.get("kubernetes")),
                false);
        return name.isEmpty() ? Optional.empty() : Optional.of(vantage);
    }

    private static Vantage.Kind kind(Setting setting, String name, Setting nameSetting) {
        Optional<Vantage.Kind> byName = Vantage.Kind.known().stream()
                .filter(kind -> kind.word().equals(name))
                .findFirst();
        if (byName.isEmpty()) {
            // No default: a private resolver taken for a public one would make every diagnosis wrong.
            return setting.required("public, vpc or cluster").as(KIND).orElse(Vantage.Kind.VPC);
        }
        Vantage.Kind kind = setting.as(KIND).orElse(byName.get());
        if (kind != byName.get()) {
            nameSetting.error("'" + name + "' always means the kind " + name + ", and this vantage's kind is "
                    + kind.word() + "; give it another name");
        }
        return kind;
    }

    private @Nullable Path resolvConf(Setting setting, String vantage, List<ServerAddress> resolvers) {
        Optional<Path> given = setting.as(this::path);
        if (given.isEmpty()) {
            return resolvers.isEmpty() ? VantageSettings.SYSTEM_RESOLV_CONF : null;
        }
        if (purpose.probesFrom(vantage)) {
            try {
                ResolvConfFile.check(given.get());
            } catch (ConfigurationException e) {
                Strings.nullToEmpty(e.getMessage())
                        .lines()
                        .forEach(problem -> setting.report(purpose.onBadResolvConf(), problem));
            }
        }
        return given.get();
    }

    private VantageSettings.@Nullable Kubernetes kubernetes(Setting setting) {
        if (!setting.hasKeys("kubeconfig", "discover")) {
            return null;
        }
        return new VantageSettings.Kubernetes(
                setting.get("kubeconfig").as(this::path).orElse(null),
                setting.get("discover").as(Forms::flag).orElse(false));
    }

    private Path path(String text) {
        return text.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), text.substring(2))
                : file.toAbsolutePath().resolveSibling(text);
    }
}
