package dev.parallax.core.fact;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One part of a probe's answer to a check on demand. It goes to that check alone, and never joins the evidence of
 * watched names: a check may spell a name differently, ask other vantages, and leave name servers out.
 *
 * @param errand the check's number for the tasks that this answers
 * @param number from 0, so that the check can tell that it has all parts, in whatever order they come
 * @param fact null in the first part, which says that the probe has begun, and in the last
 */
public record CheckPart(
        UUID check, int errand, int number, @Nullable Fact fact) implements Fact {
    public boolean isLast() {
        return fact == null && number > 0;
    }

    @Override
    public String key() {
        return "check " + check + " " + errand + " " + number;
    }
}
