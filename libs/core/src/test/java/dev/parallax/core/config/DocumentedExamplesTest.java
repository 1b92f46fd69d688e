package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's examples go through the real parser. */
class DocumentedExamplesTest {
    private static final Path ROOT = Path.of(System.getProperty("parallax.root"));
    private static final Pattern BLOCK =
            Pattern.compile("^( *)```ya?ml\\n(.*?)^\\1```", Pattern.MULTILINE | Pattern.DOTALL);
    // By exclusion, so that a misspelt section cannot hide an example from this test.
    private static final Pattern OTHER_TOOL =
            Pattern.compile("^(apiVersion|services|Resources|jobs):", Pattern.MULTILINE);
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    record Example(Path page, String yaml) {
        @Override
        public String toString() {
            return page + ": " + yaml.lines().findFirst().orElse("");
        }
    }

    static List<Example> examples() throws IOException {
        List<Example> examples = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"));
                Stream<Path> top = Files.list(ROOT)) {
            for (Path page : Stream.concat(top, docs)
                    .filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .map(block -> block.group(2).stripTrailing().stripIndent())
                        .filter(yaml -> !OTHER_TOOL.matcher(yaml).find())
                        .forEach(yaml -> examples.add(new Example(ROOT.relativize(page), yaml)));
            }
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void loads(Example example) {
        Sample sample = Sample.of(example.yaml());
        for (String variable : VARIABLE.matcher(example.yaml())
                .results()
                .map(use -> use.group(1))
                .toList()) {
            sample = sample.with(variable, variable.endsWith("URL") ? "https://hooks.example.com/x" : "c2VjcmV0");
        }

        assertThat(sample.read()).isNotEqualTo(Configuration.EMPTY);
    }
}
