package dev.parallax.cli.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ValidateCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void printsTheFileAndKeepsWarningsApart(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), "targets: {name: WWW.example.com, from: staging}");

        assertThat(validate("--config", file.toString())).isZero();
        assertThat(out.toString())
                .contains("- name: www.example.com", "type: A", "interval: 30s")
                .doesNotContain("warning");
        assertThat(err.toString()).startsWith(file + ":1: warning: targets.from: 'staging'");
    }

    @Test
    void noFileIsAUsageError() {
        // An empty value, since the machine that runs this test may have PARALLAX_CONFIG set.
        assertThat(validate("--config", "")).isEqualTo(2);
        assertThat(err.toString()).contains("give --config FILE, or set PARALLAX_CONFIG");
        assertThat(out.toString()).isEmpty();
    }

    private int validate(String... arguments) {
        return new CommandLine(new ValidateCommand())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
