package dev.parallax.core.config;

import com.google.common.base.Strings;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** A YAML syntax error in words of our own, since SnakeYAML's quote the file and so its secrets. */
record SyntaxError(int line, String message) {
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
            return at(found, "the line has a no-break space, as text from a web page may; use plain spaces");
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
        return new SyntaxError(
                mark.getLine() + 1, "not valid YAML at column " + (mark.getColumn() + 1) + ": " + remedy);
    }
}
