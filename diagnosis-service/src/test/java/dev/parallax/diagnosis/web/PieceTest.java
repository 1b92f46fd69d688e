package dev.parallax.diagnosis.web;

import static dev.parallax.diagnosis.web.Piece.Kind.CODE;
import static dev.parallax.diagnosis.web.Piece.Kind.COMMAND;
import static dev.parallax.diagnosis.web.Piece.Kind.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PieceTest {
    @Test
    void givesCommandsALineOfTheirOwn() {
        assertThat(Piece.of(
                        "Find it with `aws elbv2 describe-load-balancers`, and confirm: `dig +trace example.com A`."))
                .containsExactly(
                        new Piece(WORDS, "Find it with "),
                        new Piece(COMMAND, "aws elbv2 describe-load-balancers"),
                        new Piece(WORDS, "and confirm: "),
                        new Piece(COMMAND, "dig +trace example.com A"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"expect", "from: [vpc, cluster]", "rcode NOERROR"})
    void leavesSettingsInTheirSentence(String setting) {
        assertThat(Piece.of("Use `" + setting + "`."))
                .containsExactly(new Piece(WORDS, "Use "), new Piece(CODE, setting), new Piece(WORDS, "."));
    }
}
