package dev.parallax.core.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as the configuration writes them: 500ms, 30s, 1h30m. */
public final class Durations {
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Pattern PART = Pattern.compile(" ?(\\d{1,15}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d)");

    private enum Unit {
        D(86_400_000),
        H(3_600_000),
        M(60_000),
        S(1000),
        MS(1);

        final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }

    private Durations() {}

    /** Throws IllegalArgumentException with a remedy. */
    public static Duration parse(String text) {
        String bare = text.strip();
        if (bare.equals("0")) {
            return Duration.ZERO;
        }
        Matcher part = PART.matcher(bare);
        BigDecimal millis = BigDecimal.ZERO;
        int at = 0;
        do {
            if (!part.region(at, bare.length()).lookingAt()) {
                throw new IllegalArgumentException(Wording.quoted(text)
                        + " is not a duration; write a number with ms, s, m, h or d, like 500ms, 30s or 1h30m");
            }
            long unit = Unit.valueOf(part.group(2).toUpperCase(Locale.ROOT)).millis;
            millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
            at = part.end();
        } while (at < bare.length());
        if (millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0) {
            throw new IllegalArgumentException(Wording.quoted(text) + " is too long; the most is " + format(LONGEST));
        }
        return Duration.ofMillis(millis.longValue());
    }

    public static String format(Duration duration) {
        StringBuilder text = new StringBuilder();
        long left = duration.toMillis();
        for (Unit unit : Unit.values()) {
            if (left >= unit.millis) {
                text.append(left / unit.millis).append(unit.name().toLowerCase(Locale.ROOT));
                left %= unit.millis;
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    static Duration interval(String text) {
        return atLeast(Duration.ofSeconds(1), text);
    }

    static Duration positive(String text) {
        return atLeast(Duration.ofMillis(1), text);
    }

    private static Duration atLeast(Duration least, String text) {
        Duration duration = parse(text);
        if (duration.compareTo(least) < 0) {
            throw new IllegalArgumentException(Wording.quoted(text) + " is too short; the least is " + format(least));
        }
        return duration;
    }
}
