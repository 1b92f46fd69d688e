package dev.parallax.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.localfleet.Installation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class ParallaxTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Command(name = "crash")
    static final class Crash implements Runnable {
        @Override
        public void run() {
            throw new IllegalStateException("out of order");
        }
    }

    @Test
    void aCrashIsNotMistakenForAFinding() {
        assertThat(run(Parallax.commandLine().addSubcommand(new Crash()), "crash"))
                .isEqualTo(3);
        assertThat(err.toString()).contains("This is a bug", "out of order");
    }

    @Test
    void aMissingOrMistypedCommandIsBadUsage() {
        assertThat(run(Parallax.commandLine())).isEqualTo(2);
        assertThat(run(Parallax.commandLine(), "validat")).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean: parallax validate");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void theSampleConfigurationIsValid() {
        Path sample = Installation.current().root().resolve("deploy/parallax.yaml");

        assertThat(run(Parallax.commandLine(), "validate", "--config", sample.toString()))
                .isZero();
        assertThat(out.toString()).contains("www.example.com");
    }

    private int run(CommandLine command, String... args) {
        return command.setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
    }
}
