package dev.parallax.diagnosis.web;

import static dev.parallax.diagnosis.web.FixPiece.Kind.CODE;
import static dev.parallax.diagnosis.web.FixPiece.Kind.COMMAND;
import static dev.parallax.diagnosis.web.FixPiece.Kind.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixPieceTest {
    @Test
    void givesCommandsALineOfTheirOwn() {
        assertThat(FixPiece.of(
                        "Find it with `aws elbv2 describe-load-balancers`, and confirm: `dig +trace example.com A`."))
                .containsExactly(
                        new FixPiece(WORDS, "Find it with "),
                        new FixPiece(COMMAND, "aws elbv2 describe-load-balancers"),
                        new FixPiece(WORDS, "and confirm: "),
                        new FixPiece(COMMAND, "dig +trace example.com A"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"expect", "from: [vpc, cluster]", "rcode NOERROR"})
    void leavesSettingsInTheirSentence(String setting) {
        assertThat(FixPiece.of("Use `" + setting + "`."))
                .containsExactly(new FixPiece(WORDS, "Use "), new FixPiece(CODE, setting), new FixPiece(WORDS, "."));
    }
}
