package dev.parallax.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.parallax.core.json.Json;
import dev.parallax.engine.report.SavedEvidence;
import dev.parallax.testing.fixtures.FixtureSet;
import dev.parallax.testing.fixtures.LostValues;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Evidence that an earlier version saved. */
class ReleasedEvidenceTest {
    @ParameterizedTest
    @MethodSource("dev.parallax.testing.fixtures.FixtureSet#all")
    void isReadWhole(FixtureSet set) throws IOException {
        String saved = Files.readString(set.evidence());

        assertThat(LostValues.between(saved, Json.write(SavedEvidence.parse(saved))))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dev.parallax.testing.fixtures.FixtureSet#all")
    void replaysToTheSameFindings(FixtureSet set) throws IOException {
        CommandStory.Run replay =
                CommandStory.parallax(List.of("check", "--format=json", "--replay=" + set.evidence()));

        assertThat(replay.status()).as(replay.err()).isEqualTo(1);
        assertThat(verdicts(replay.json().get("findings")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        verdicts(Json.read(Files.readString(set.findings()), JsonNode.class)));
    }

    /** Without the sentences, which a later version may improve. */
    private static List<String> verdicts(JsonNode findings) {
        return Streams.stream(findings)
                .map(finding -> Stream.of("cause", "subject", "scope", "severity", "confidence", "names", "vantages")
                        .map(finding::required)
                        .toList()
                        .toString())
                .toList();
    }
}
