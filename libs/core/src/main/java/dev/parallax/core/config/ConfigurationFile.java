package dev.parallax.core.config;

import java.nio.file.Path;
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
        return parse(file, text(file), purpose, env, onWarning).configuration();
    }

    static String text(Path file) {
        return TextFile.read(file, MOST_MEBIBYTES);
    }

    static FileVersion parse(
            Path file, String text, Purpose purpose, Map<String, String> env, Consumer<String> onWarning) {
        Problems problems = new Problems(file);
        Setting root = new Setting(YamlDocument.parse(text, problems), "", problems, new Variables(env), true);
        Configuration configuration = Sections.read(root, purpose);
        problems.throwIfAny();
        problems.warnings().forEach(onWarning);
        return FileVersion.of(configuration, root);
    }
}
