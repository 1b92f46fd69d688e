package dev.parallax.core.config;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The errors and warnings of one file, gathered so that one run shows them all. */
final class Problems {
    static final int MOST_SHOWN = 30;

    private record Problem(int line, String message) {}

    private final Path file;
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private int reported;

    Problems(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    /** Notes an error, and gives up on the file when there are too many. */
    void error(int line, String message) {
        Problem problem = new Problem(line, message);
        if (errors.size() == MOST_SHOWN && !errors.contains(problem)) {
            throw new ConfigurationException(listed() + "\n" + file + ": has more errors than these " + MOST_SHOWN);
        }
        errors.add(problem);
        reported++;
    }

    /** An error after which nothing more can be read, together with those before it. */
    ConfigurationException fatal(int line, String message) {
        error(line, message);
        return new ConfigurationException(listed());
    }

    void warning(int line, String message) {
        if (warnings.size() < MOST_SHOWN) {
            warnings.add(new Problem(line, "warning: " + message));
        }
    }

    /** Rises with every error, so that a reader can tell whether an entry was sound. */
    int reported() {
        return reported;
    }

    void throwIfAny() {
        if (!errors.isEmpty()) {
            throw new ConfigurationException(listed());
        }
    }

    List<String> warnings() {
        return lines(warnings);
    }

    private String listed() {
        return String.join("\n", lines(errors));
    }

    private List<String> lines(Set<Problem> problems) {
        return problems.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(problem -> file + ":" + problem.line() + ": "
                        + CharMatcher.javaIsoControl().replaceFrom(problem.message(), ' '))
                .toList();
    }
}
