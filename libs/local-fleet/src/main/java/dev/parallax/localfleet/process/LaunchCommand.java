package dev.parallax.localfleet.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to run a program, and how to ask it to stop.
 *
 * @param environment the whole of it: nothing else is inherited
 */
public record LaunchCommand(List<String> command, Map<String, String> environment, Path directory, Signal stopSignal) {
    public enum Signal {
        TERM,
        INT
    }

    /** The start of a command for a JVM of this JDK that starts quickly on few cores, and exits when out of heap. */
    public static List<String> java(int heapMegabytes, String... options) {
        Stream<String> usual = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms32m",
                "-Xmx" + heapMegabytes + "m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError");
        return Stream.concat(usual, Stream.of(options)).toList();
    }

    /** The environment may hold secrets. */
    @Override
    public String toString() {
        return String.join(" ", command);
    }
}
