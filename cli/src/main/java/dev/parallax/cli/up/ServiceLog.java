package dev.parallax.cli.up;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format of the services' logs, and which of their lines the user sees. */
final class ServiceLog {
    static final String FORMAT = "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %p [%c] %s%e%n";

    private static final Pattern OWN_LINE = Pattern.compile("\\S+ (INFO|WARN|ERROR) \\[(dev\\.parallax\\.\\S+)] (.*)");
    // Everything starts at once, so a wait for Kafka is no news.
    private static final String TOPIC_CREATION = "dev.parallax.messaging.TopicCreation";

    private ServiceLog() {}

    /** The message, if Parallax's own code logged it: incidents, alerts and trouble. */
    static Optional<String> forTerminal(String line) {
        Matcher own = OWN_LINE.matcher(line);
        if (!own.matches() || own.group(2).equals(TOPIC_CREATION)) {
            return Optional.empty();
        }
        return Optional.of(own.group(1).equals("INFO") ? own.group(3) : own.group(1) + " " + own.group(3));
    }
}
