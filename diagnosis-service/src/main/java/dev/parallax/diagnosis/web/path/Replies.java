package dev.parallax.diagnosis.web.path;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.parallax.core.dns.Outcome;
import dev.parallax.diagnosis.text.Words;

/** A server's reply as a line that fits a box. */
final class Replies {
    private static final int LONGEST = 70;

    private Replies() {}

    static String of(Outcome outcome) {
        String words = CharMatcher.is(',').trimTrailingFrom(Words.reply(outcome));
        return Ascii.truncate(Ascii.toUpperCase(words.charAt(0)) + words.substring(1), LONGEST, "…");
    }
}
