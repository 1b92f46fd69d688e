package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A configuration's text, read as if from /etc/parallax/p.yaml. */
record Sample(String text, Purpose purpose, Map<String, String> env) {
    static final Path FILE = Path.of("/etc/parallax/p.yaml");

    static Sample of(String text) {
        return new Sample(text, Purpose.EVERYTHING, Map.of());
    }

    Sample readFor(Purpose other) {
        return new Sample(text, other, env);
    }

    Sample with(String variable, String value) {
        Map<String, String> more = new HashMap<>(env);
        more.put(variable, value);
        return new Sample(text, purpose, more);
    }

    Configuration read() {
        return ConfigurationFile.parse(FILE, text, purpose, env, warning -> {}).configuration();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        ConfigurationFile.parse(FILE, text, purpose, env, warnings::add);
        return warnings;
    }

    String errors() {
        ConfigurationException refusal = catchThrowableOfType(ConfigurationException.class, this::read);
        assertThat(refusal).as("the refusal of the file").isNotNull().hasNoCause();
        return refusal.getMessage().replace(FILE.toString(), "p.yaml");
    }

    String printed() {
        StringWriter out = new StringWriter();
        ConfigurationPrinter.print(read(), new PrintWriter(out));
        return out.toString();
    }
}
