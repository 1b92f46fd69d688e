package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.diagnosis.rules.Catalogue;
import dev.parallax.diagnosis.rules.Rule;
import dev.parallax.sandbox.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every finding links to its cause's page. */
class CausePagesTest {
    private static final Path ROOT = Checkout.current().root();
    private static final Path PAGES = ROOT.resolve("docs/causes");

    static List<Rule> rules() {
        return Catalogue.RULES;
    }

    @ParameterizedTest
    @MethodSource("rules")
    void eachCauseHasAPageWithTheSameHeadingsAndARowInTheIndex(Rule rule) throws IOException {
        assertThat(Files.readAllLines(ROOT.resolve(rule.runbook())))
                .filteredOn(line -> line.matches("#+ .*"))
                .containsExactly(
                        "# " + rule.id(),
                        "## Symptom",
                        "## How Parallax decides",
                        "## Confirm by hand",
                        "## Fix",
                        "## When this is wrong");
        assertThat(Files.readString(PAGES.resolve("README.md"))).contains("| [%s](%<s.md) |".formatted(rule.id()));
    }

    @Test
    void noPageOutlivesItsCause() throws IOException {
        try (Stream<Path> pages = Files.list(PAGES)) {
            assertThat(pages.map(page -> page.getFileName().toString())
                            .filter(file -> file.endsWith(".md") && !file.equals("README.md")))
                    .containsExactlyInAnyOrderElementsOf(
                            rules().stream().map(rule -> rule.id() + ".md").toList());
        }
    }
}
