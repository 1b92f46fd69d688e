package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file with one name on each line. */
public final class NamesFile {
    private static final int MOST_NAMES = 100_000;
    private static final int MOST_MEBIBYTES = 32;
    // A # within a word is a URL's fragment.
    private static final Pattern COMMENT = Pattern.compile("(?:^|[\\s\\h])#");
    // Joined files carry a byte order mark in the middle.
    private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.anyOf("\ufeff\u200b"));

    private NamesFile() {}

    /**
     * The names in their order, each once. For PTR, a line may be an IP address.
     *
     * @throws ConfigurationException with the file's bad lines
     */
    public static List<TypedName> read(Path file, RecordType type) {
        Problems problems = new Problems(file);
        Set<TypedName> names = new LinkedHashSet<>();
        int number = 0;
        for (String line : Splitter.on('\n').trimResults(BLANK).split(TextFile.read(file, MOST_MEBIBYTES))) {
            number++;
            Matcher comment = COMMENT.matcher(line);
            String entry = comment.find() ? line.substring(0, comment.start()) : line;
            if (entry.isEmpty()) {
                continue;
            }
            try {
                names.add(TypedName.parse(entry, type));
            } catch (IllegalArgumentException e) {
                problems.error(number, Strings.nullToEmpty(e.getMessage()));
            }
            if (names.size() > MOST_NAMES) {
                throw problems.fatal(number, "more names than the limit of 100,000; split the file");
            }
        }
        problems.throwIfAny();
        return List.copyOf(names);
    }
}
