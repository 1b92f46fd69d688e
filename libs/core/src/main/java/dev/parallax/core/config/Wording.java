package dev.parallax.core.config;

import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Phrases that errors share. */
final class Wording {
    private static final int LONGEST_SHOWN = 80;
    private static final int MOST_CHOICES = 20;
    private static final Pattern SECRET = Pattern.compile("://|whsec_|xox[a-z]-|hooks\\.slack|:.*@");

    private Wording() {}

    /** The user's text in quotes, unless it may be a credential in the wrong place. */
    static String quoted(String text) {
        String start = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return SECRET.matcher(start).find() ? "(hidden)" : "'" + start + "'";
    }

    /** What would be accepted, led by the nearest choice if one is near. */
    static String choices(String given, Collection<String> choices) {
        return nearest(given, choices)
                        .map(near -> "did you mean '" + near + "'? Accepted: ")
                        .orElse("accepted: ")
                + String.join(", ", Iterables.limit(choices, MOST_CHOICES))
                + (choices.size() > MOST_CHOICES ? ", ..." : "");
    }

    /** Such as "a, b or c". */
    static String alternatives(List<String> words) {
        return String.join(", ", words.subList(0, words.size() - 1)) + " or " + Iterables.getLast(words);
    }

    static Optional<String> nearest(String given, Collection<String> choices) {
        if (given.length() > LONGEST_SHOWN) {
            return Optional.empty();
        }
        String lower = given.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = choice -> distance(lower, choice.toLowerCase(Locale.ROOT));
        return choices.stream()
                .filter(choice -> distance.applyAsInt(choice) <= Math.max(1, choice.length() / 3)
                        || (lower.length() >= 4 && choice.startsWith(lower)))
                .min(Comparator.comparingInt(distance));
    }

    /** Edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
