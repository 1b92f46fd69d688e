package dev.parallax.collectors.schedule;

import dev.parallax.collectors.lookup.Resolvers;
import dev.parallax.core.event.Task;
import java.time.Duration;
import java.util.List;

/** Keeps requests from piling up behind a small budget. */
public final class RequestLimiter {
    /** Diagnosis asks again for what is not answered, so a longer queue would fill with copies. */
    private static final Duration LONGEST_BACKLOG = Duration.ofSeconds(10);

    private RequestLimiter() {}

    /** Leaves out what would wait at resolvers that have too much to do already. */
    public static List<Task> withinBudget(List<Resolvers> vantages, List<Task> tasks) {
        List<String> swamped = vantages.stream()
                .filter(resolvers -> resolvers.urgentBacklog().compareTo(LONGEST_BACKLOG) > 0)
                .map(resolvers -> resolvers.vantage().name())
                .toList();
        return tasks.stream()
                .filter(task -> !swamped.contains(task.vantage()) || !asksResolvers(task))
                .toList();
    }

    private static boolean asksResolvers(Task task) {
        return task instanceof Task.LookUp
                || task instanceof Task.LookClosely
                || task instanceof Task.Sample
                || task instanceof Task.ReplaySearch
                || task instanceof Task.VisitEndpoint;
    }
}
