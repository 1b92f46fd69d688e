package dev.parallax.cli.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyNamesTest extends CommandStory {
    @Test
    void moreNamesThanOneWindowAreAllLookedUp() {
        publicVantage();

        Run run = runForJson("--names-file=" + names(300), "--timeout=2m");

        assertThat(run.results()).hasSize(300).allMatch(result -> result.endsWith("NOERROR"));
        assertThat(run.json().path("blindSpots")).isEmpty();
    }

    @Test
    void namesThatTheBudgetCannotCoverAreCountedAndNotBlamed() {
        configure("vantages: [{name: public, kind: public, max-queries-per-second: 10, resolvers: ['%s']}]"
                .formatted(world.resolver().socket()));

        Run run = run("--names-file=" + names(1000), "--timeout=1s");

        assertThat(run.out())
                .containsPattern("vantage:public: \\d+ names could not be looked up in time")
                .containsPattern("Time ran out before \\d+ names could be checked in full")
                .doesNotContain("CRITICAL", "WARNING");
    }

    private Path names(int count) {
        world.domain("example.com").a("*", "198.51.100.10");
        return write(
                "names.txt",
                IntStream.range(0, count)
                        .mapToObj(i -> "n" + i + ".example.com")
                        .collect(joining("\n")));
    }
}
