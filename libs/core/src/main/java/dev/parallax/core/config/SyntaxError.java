package dev.parallax.core.config;

import com.google.common.base.Strings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** A YAML syntax error in words of our own, since SnakeYAML's quote the file and so its secrets. */
record SyntaxError(int line, String message) {
    private static final String NO_BREAK_SPACE =
            "the line has a no-break space, as text from a web page may; use plain spaces";
    private static final Pattern KEY_BEFORE_NO_BREAK_SPACE = Pattern.compile("[ -]*+[\\w-]++:\u00a0");

    static SyntaxError of(MarkedYAMLException error, String text) {
        String problem = Strings.nullToEmpty(error.getProblem());
        String context = Strings.nullToEmpty(error.getContext());
        Mark found = error.getProblemMark();
        Mark start = error.getContextMark() == null ? found : error.getContextMark();
        String line = text.lines().skip(found.getLine()).findFirst().orElse("");
        if (problem.contains("(TAB)")) {
            return at(found, "a tab is used for indentation or spacing; use spaces");
        }
        if (line.startsWith("```")) {
            return at(found, "remove the Markdown code fence");
        }
        if (line.contains("\u00a0")) {
            return at(found, NO_BREAK_SPACE);
        }
        // After a colon it turns a key into text, which is noticed only on a later line.
        List<String> above = text.lines().limit(found.getLine()).toList();
        for (int i = above.size() - 1; i >= 0; i--) {
            Matcher key = KEY_BEFORE_NO_BREAK_SPACE.matcher(above.get(i));
            if (key.lookingAt()) {
                return at(i, key.end() - 1, NO_BREAK_SPACE);
            }
        }
        if (context.contains("quoted scalar")) {
            return problem.contains("escape")
                    ? at(found, "a backslash in double quotes starts an escape; use single quotes")
                    : at(start, "this quote is never closed");
        }
        if (context.contains("alias") || context.contains("anchor")) {
            return at(found, "put text that starts with * or & in quotes, as in \"*.example.com\"");
        }
        if (context.contains("flow")) {
            return at(
                    found,
                    line.contains("${")
                            ? "inside { } or [ ], put a value with ${VARIABLE} in quotes"
                            : "the { or [ on line " + (start.getLine() + 1)
                                    + " is not closed, or lacks a comma, or holds a value that needs quotes");
        }
        if (context.contains("simple key")) {
            return at(start, "expected 'key: value' or '- entry', with a space after the colon or dash");
        }
        if (problem.contains("cannot start any token")) {
            return at(found, "put a value that starts with this character in quotes");
        }
        if (problem.contains("mapping values")) {
            return at(
                    found,
                    "a key cannot start here; check the indentation and the line above, and put a value with ': ' in quotes");
        }
        return at(
                found, "check that the line is indented like its neighbours, and that nothing follows a closing quote");
    }

    private static SyntaxError at(Mark mark, String remedy) {
        return at(mark.getLine(), mark.getColumn(), remedy);
    }

    /** Both count from 0. */
    private static SyntaxError at(int line, int column, String remedy) {
        return new SyntaxError(line + 1, "not valid YAML at column " + (column + 1) + ": " + remedy);
    }
}
