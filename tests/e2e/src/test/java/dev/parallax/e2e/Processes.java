package dev.parallax.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.localfleet.process.ChildProcess;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Ends what a test has started. Each method returns when the processes are gone. */
public final class Processes {
    private Processes() {}

    /** All at once, so that their times to stop do not add up. */
    public static void stop(Collection<ChildProcess> children) {
        children.forEach(ChildProcess::askToStop);
        children.forEach(ChildProcess::stop);
    }

    /** As a power cut would: SIGKILL for it and all that it started, so that nothing can tidy up. */
    public static void kill(ChildProcess child) {
        List<ProcessHandle> all = Stream.concat(
                        Stream.of(child.handle()), child.handle().descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        child.awaitExit();
        awaitEnd(all);
    }

    /** Where nothing reaps orphans, a dead one stays "alive" but has no command. */
    static void awaitEnd(Collection<ProcessHandle> processes) {
        Waiting.patiently("every child to end")
                .untilAsserted(() -> assertThat(processes)
                        .noneMatch(child ->
                                child.isAlive() && child.info().command().isPresent()));
    }
}
