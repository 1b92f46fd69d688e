package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import dev.parallax.engine.catalogue.Catalogue;
import dev.parallax.engine.rules.Rule;
import dev.parallax.localfleet.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One cause, one name: its rule, its stories and its page. */
class CatalogueTest {
    private static final Path PAGES = Installation.current().root().resolve("docs/causes");

    static Stream<String> causes() {
        return Catalogue.RULES.stream().map(Rule::id);
    }

    @ParameterizedTest
    @MethodSource("causes")
    void hasStories(String cause) throws ClassNotFoundException {
        Class<?> stories = Class.forName(
                getClass().getPackageName() + "." + CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, cause) + "Test");

        assertThat(stories.getDeclaredMethods())
                .as("a fault and its near-twin")
                .filteredOn(method ->
                        method.isAnnotationPresent(Test.class) || method.isAnnotationPresent(ParameterizedTest.class))
                .hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @MethodSource("causes")
    void hasAPageWithTheUsualHeadings(String cause) throws IOException {
        assertThat(Files.readAllLines(PAGES.resolve(cause + ".md")))
                .filteredOn(line -> line.matches("#+ .*"))
                .containsExactly(
                        "# " + cause,
                        "## Symptom",
                        "## How Parallax decides",
                        "## Confirm by hand",
                        "## Fix",
                        "## When this is wrong");
    }

    @Test
    void noPageOutlivesItsCause() throws IOException {
        try (Stream<Path> pages = Files.list(PAGES)) {
            assertThat(pages.map(page -> page.getFileName().toString().replace(".md", "")))
                    .filteredOn(name -> !name.equals("README"))
                    .isSubsetOf(causes().toList());
        }
    }
}
