package dev.parallax.cli.up;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format of the services' logs, and which of their lines the user sees. */
public final class ServiceLog {
    static final String FORMAT = "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %p [%c] %s%e%n";

    private static final Pattern OWN_LINE = Pattern.compile("\\S+ (INFO|WARN|ERROR) \\[(dev\\.parallax\\.\\S+)] (.*)");
    // Everything starts at once, so a wait for the topics is no news.
    private static final String KAFKA_MONITOR = "dev.parallax.messaging.kafka.KafkaMonitor";
    private static final String SERVER_OUTAGES = "dev.parallax.messaging.worker.Worker.outage";

    private ServiceLog() {}

    /** The message, if Parallax's own code logged it: incidents, alerts and trouble. */
    static Optional<String> forTerminal(String line) {
        return ownLine(line).map(own -> own.group(1).equals("INFO") ? own.group(3) : withLevel(own));
    }

    /** Of those, the warnings and errors. */
    public static Optional<String> troubleForTerminal(String line) {
        return ownLine(line).filter(own -> !own.group(1).equals("INFO")).map(ServiceLog::withLevel);
    }

    /** Whether it says that Kafka or PostgreSQL is away, or back. */
    static boolean isAboutAnOutage(String line) {
        return ownLine(line).filter(own -> own.group(2).equals(SERVER_OUTAGES)).isPresent();
    }

    private static Optional<Matcher> ownLine(String line) {
        return Optional.of(OWN_LINE.matcher(line))
                .filter(own -> own.matches() && !own.group(2).equals(KAFKA_MONITOR));
    }

    private static String withLevel(Matcher own) {
        return own.group(1) + " " + own.group(3);
    }
}
