package dev.parallax.cli.check;

import dev.parallax.core.explain.Clues;
import dev.parallax.engine.text.Words;

/** What was read from a pasted text, so that a person can see whether it was understood. */
record CluesReport(Clues clues, TerminalText page) {
    void write() {
        if (clues.names().isEmpty()
                && clues.resolvers().isEmpty()
                && clues.notes().isEmpty()) {
            return;
        }
        page.line(page.in(TerminalText.Ink.BOLD, "Read from the text"));
        if (!clues.names().isEmpty()) {
            page.paragraph("  - ", "To check: " + Words.some(clues.names()) + ".");
        }
        if (!clues.resolvers().isEmpty()) {
            page.paragraph(
                    "  - ",
                    "The program asked %s. Parallax asks its vantages' resolvers, or one that you give: `--resolver %s`"
                            .formatted(
                                    Words.some(clues.resolvers()),
                                    clues.resolvers().get(0)));
        }
        clues.notes().forEach(note -> page.paragraph("  - ", note));
        page.line("");
    }
}
