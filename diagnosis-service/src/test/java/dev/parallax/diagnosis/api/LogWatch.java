package dev.parallax.diagnosis.api;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Collects what the service logs while it is open. */
final class LogWatch extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.parallax");
    private final List<String> lines = new CopyOnWriteArrayList<>();

    LogWatch() {
        logger.addHandler(this);
    }

    boolean saw(String text) {
        return lines.stream().anyMatch(line -> line.contains(text));
    }

    @Override
    public void publish(LogRecord record) {
        lines.add(new SimpleFormatter().formatMessage(record) + " " + Arrays.toString(record.getParameters()));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
