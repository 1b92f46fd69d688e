package dev.parallax.core.explain;

import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import java.util.List;

/**
 * What a pasted error or log says. Nothing else of the text is kept, so no credential in it can be shown.
 *
 * @param names in the order of the text
 * @param resolvers those that the text mentions; they are shown, and never asked for that reason
 * @param notes what the text means beyond its names and, if it has none, what to supply
 */
public record Clues(List<Question> names, List<ServerAddress> resolvers, List<String> notes) {
    public static final int MOST_NAMES = 100;

    /** Throws {@link IllegalArgumentException} with a message for the user if the text is empty or too long. */
    public static Clues in(String text) {
        return new Reading(PastedText.of(text)).clues();
    }
}
