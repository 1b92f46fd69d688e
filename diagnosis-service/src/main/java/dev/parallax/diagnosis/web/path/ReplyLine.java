package dev.parallax.diagnosis.web.path;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.parallax.core.dns.Outcome;
import dev.parallax.engine.text.Words;

/** A server's reply as a line that fits a box. */
final class ReplyLine {
    private static final int LONGEST = 70;

    private ReplyLine() {}

    static String of(Outcome outcome) {
        return line(Words.reply(outcome));
    }

    /** Without the CNAMEs that led there. */
    static String atEndOfChain(Outcome outcome) {
        return outcome.chain().isEmpty()
                ? of(outcome)
                : line("answers " + (outcome.values().isEmpty() ? outcome.status() : Words.some(outcome.values())));
    }

    private static String line(String phrase) {
        String words = CharMatcher.is(',').trimTrailingFrom(phrase);
        return Ascii.truncate(Ascii.toUpperCase(words.charAt(0)) + words.substring(1), LONGEST, "…");
    }
}
