package dev.parallax.cli.up;

import com.google.common.base.CharMatcher;
import java.io.PrintWriter;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** What the user sees of a running fleet: one line per event, with its time. */
public record Terminal(PrintWriter out) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");
    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl().and(CharMatcher.isNot('\n'));

    public void say(String line) {
        // Log lines quote what DNS servers said, which must not drive the terminal.
        out.println(TIME.format(LocalTime.now(ZoneId.systemDefault())) + "  " + CONTROL.replaceFrom(line, ' '));
        out.flush();
    }
}
