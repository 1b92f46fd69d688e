package dev.parallax.diagnosis.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.parallax.engine.text.Words;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateExtension.TemplateAttribute;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** What templates can ask of plain values. */
@TemplateExtension
final class Formats {
    private Formats() {}

    static String utc(Instant time) {
        return Words.time(time);
    }

    /** Such as "5 min ago" or "in 2 h". */
    static String relative(Instant time, @TemplateAttribute(PageRenderer.NOW) Object now) {
        Duration passed = Duration.between(time, (Instant) now);
        if (passed.abs().toSeconds() < 2) {
            return "just now";
        }
        return passed.isNegative() ? "in " + Words.duration(passed.negated()) : Words.duration(passed) + " ago";
    }

    static String rounded(Duration duration) {
        return Words.duration(duration);
    }

    static String grouped(Number number) {
        return String.format(Locale.ROOT, "%,d", number.longValue());
    }

    static String counting(Number number, String noun) {
        return grouped(number) + " " + noun + (number.longValue() == 1 ? "" : "s");
    }

    static String some(List<?> items) {
        return Words.some(items);
    }

    /** As a path segment or as a parameter's value. */
    static String inUrl(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** The pieces between which a long name may wrap. */
    static List<String> atDots(String name) {
        return Splitter.onPattern("(?<=\\.)(?=\\D)").splitToList(name);
    }

    /** Every second part is code. */
    static List<String> atBackticks(String sentence) {
        return Splitter.on('`').splitToList(sentence);
    }

    static List<FixPiece> pieces(String step) {
        return FixPiece.of(step);
    }

    static String titled(String word) {
        return word.isEmpty() ? word : Ascii.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
