package dev.parallax.diagnosis.web;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of one step of a fix. */
public record FixPiece(FixPiece.Kind kind, String text) {
    public enum Kind {
        WORDS,
        /** A key or a value, within the sentence. */
        CODE,
        /** Gets a line of its own, and a button that copies it. */
        COMMAND
    }

    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

    /** A program's name and its arguments, as opposed to {@code expect} or {@code from: [vpc]}. */
    private static final Pattern COMMAND = Pattern.compile("(?!rcode )[a-z][a-z0-9-]* .+", Pattern.DOTALL);

    static List<FixPiece> of(String step) {
        List<FixPiece> pieces = new ArrayList<>();
        Matcher quoted = QUOTED.matcher(step);
        int from = 0;
        while (quoted.find()) {
            addWords(pieces, step.substring(from, quoted.start()));
            String text = quoted.group(1);
            pieces.add(new FixPiece(COMMAND.matcher(text).matches() ? Kind.COMMAND : Kind.CODE, text));
            from = quoted.end();
        }
        addWords(pieces, step.substring(from));
        return pieces;
    }

    public boolean isCommand() {
        return kind == Kind.COMMAND;
    }

    public boolean isCode() {
        return kind == Kind.CODE;
    }

    /** After a command, a new line would begin with the sentence's punctuation. */
    private static void addWords(List<FixPiece> pieces, String words) {
        boolean afterCommand =
                !pieces.isEmpty() && pieces.get(pieces.size() - 1).isCommand();
        String shown = afterCommand ? CharMatcher.anyOf(".,; ").trimLeadingFrom(words) : words;
        if (!shown.isEmpty()) {
            pieces.add(new FixPiece(Kind.WORDS, shown));
        }
    }
}
