package dev.parallax.channels.slack;

import dev.parallax.channels.send.PlainSummary;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns any text into one line that Slack shows as written. Each limit counts the characters after escaping. */
final class Mrkdwn {
    private static final String CUT = "…";
    /** A command between backticks, or a word that Slack would style: it has no escape for these marks but code. */
    private static final Pattern CODE = Pattern.compile("`([^`]+)`|(?<![^ `])([^ `*_~]*+[*_~][^ `]*+)");

    private Mrkdwn() {}

    /** For places where Slack applies no styles. */
    static String plain(String text, int limit) {
        String line = PlainSummary.line(text);
        String whole = escape(line);
        if (whole.length() <= limit) {
            return whole;
        }
        StringBuilder start = new StringBuilder();
        for (int character : line.codePoints().limit(limit).toArray()) {
            String escaped = escape(Character.toString(character));
            if (start.length() + escaped.length() + CUT.length() > limit) {
                break;
            }
            start.append(escaped);
        }
        return start + CUT;
    }

    static String code(String text, int limit) {
        return "`" + unticked(text, limit - 2) + "`";
    }

    /** A sentence whose commands stand between backticks. */
    static String prose(String text, int limit) {
        String line = PlainSummary.line(text);
        StringBuilder result = new StringBuilder();
        Matcher code = CODE.matcher(line);
        for (int at = 0; at < line.length(); ) {
            boolean found = code.find(at);
            boolean isCode = found && code.start() == at;
            int end = isCode ? code.end() : found ? code.start() : line.length();
            String piece = isCode ? Objects.requireNonNullElse(code.group(1), code.group()) : line.substring(at, end);
            // Adjacent spans would read as a doubled backtick.
            String gap = isCode && !result.isEmpty() && result.charAt(result.length() - 1) == '`' ? " " : "";
            int room = limit - result.length() - gap.length();
            if (room < "`…`".length()) {
                return result + (room > 0 ? CUT : "");
            }
            result.append(gap).append(isCode ? code(piece, room) : unticked(piece, room));
            if (escape(piece).length() + (isCode ? 2 : 0) > room) {
                break;
            }
            at = end;
        }
        return result.toString();
    }

    private static String unticked(String text, int limit) {
        return plain(text.replace('`', '\''), limit);
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
