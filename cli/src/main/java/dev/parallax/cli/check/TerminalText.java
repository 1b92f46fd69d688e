package dev.parallax.cli.check;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text for a terminal or a file: wrapped, coloured if that is wanted, and free of control characters from DNS. */
final class TerminalText {
    static final int WIDTH = 100;

    /** A command is never broken, so that it can be copied. */
    private static final Pattern WORD = Pattern.compile("`[^`]*`\\S*|\\S+");

    private static final Pattern COMMAND = Pattern.compile("`([^`]*)`");

    /** Format characters too, since one can reverse the rest of a line or hide text. */
    private static final Pattern STEERING = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    enum Ink {
        RED("31"),
        GREEN("32"),
        YELLOW("33"),
        CYAN("36"),
        BOLD("1"),
        FAINT("2");

        private final String code;

        Ink(String code) {
            this.code = code;
        }
    }

    private final boolean coloured;
    private final StringBuilder text = new StringBuilder();

    TerminalText(boolean coloured) {
        this.coloured = coloured;
    }

    String in(Ink ink, String words) {
        return coloured ? "\033[" + ink.code + "m" + harmless(words) + "\033[0m" : harmless(words);
    }

    static String harmless(String words) {
        return STEERING.matcher(words).replaceAll("?");
    }

    /** Takes text that has been through {@link #in} or {@link #harmless}. */
    void line(String line) {
        text.append(line.stripTrailing()).append('\n');
    }

    /** Wrapped, with further lines hanging under the end of the lead. */
    void paragraph(String lead, String words) {
        String prefix = lead;
        StringBuilder line = new StringBuilder();
        for (Matcher word = WORD.matcher(harmless(words)); word.find(); ) {
            if (!line.isEmpty()
                    && lead.length() + line.length() + 1 + word.group().length() > WIDTH) {
                line(prefix + withCommands(line));
                prefix = " ".repeat(lead.length());
                line.setLength(0);
            }
            line.append(line.isEmpty() ? "" : " ").append(word.group());
        }
        line(prefix + withCommands(line));
    }

    private String withCommands(CharSequence line) {
        Matcher command = COMMAND.matcher(line);
        if (command.matches()) {
            return in(Ink.CYAN, command.group(1));
        }
        return coloured
                ? command.replaceAll(found -> Matcher.quoteReplacement(in(Ink.CYAN, found.group(1))))
                : line.toString();
    }

    @Override
    public String toString() {
        return text.toString().stripTrailing();
    }
}
