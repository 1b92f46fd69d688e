package dev.parallax.collectors.schedule;

import dev.parallax.collectors.wire.BudgetedServer;
import dev.parallax.core.fact.Heartbeat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shares a resolver's queries between the rounds and all else, and says how far the rounds must stretch to fit. */
final class QueryBudget {
    private static final double KEPT_FOR_INVESTIGATIONS = 0.1;
    /** Other use is averaged over about this long, so that one investigation hardly shows. */
    private static final double MEMORY_SECONDS = 20;

    private final int queriesPerSecond;
    private double needed;
    private double otherUse;

    QueryBudget(int queriesPerSecond) {
        this.queriesPerSecond = queriesPerSecond;
    }

    /** The rounds need this many queries a second more, or fewer. */
    void need(double more) {
        needed = Math.max(0, needed + more);
    }

    /** Notes the queries beyond one for each check: investigations, retries, and short names' further meanings. */
    void spentOtherwise(long queries, double seconds) {
        otherUse += (queries / seconds - otherUse) * Math.min(1, seconds / MEMORY_SECONDS);
    }

    /** By how much every interval is multiplied: 1 where the budget is enough. */
    double stretch() {
        // Up to a hundredth, but not for the rounding error of a sum of rates.
        return Math.max(1, Math.ceil(needed / forRounds() * 100 - 1e-6) / 100);
    }

    /** What is left for the first lookups of new targets. They may borrow half of what is kept. */
    double spare() {
        return Math.max(0, forRounds() - needed) + queriesPerSecond * KEPT_FOR_INVESTIGATIONS / 2;
    }

    private double forRounds() {
        return Math.max(
                queriesPerSecond * BudgetedServer.LEAST_ROUTINE_SHARE,
                queriesPerSecond - Math.max(queriesPerSecond * KEPT_FOR_INVESTIGATIONS, otherUse));
    }

    /** Null while the budget is enough. */
    Heartbeat.@Nullable Pace pace() {
        double stretch = stretch();
        if (stretch == 1) {
            return null;
        }
        long need = Math.max(1, Math.round(needed));
        return new Heartbeat.Pace(
                stretch,
                need,
                queriesPerSecond,
                String.format(
                        Locale.ROOT,
                        "Intervals are stretched %.2f times: the targets need %,d queries a second from each resolver,"
                                + " and max-queries-per-second is %,d, some of which goes to investigations and retries."
                                + " Raise it, or lengthen the intervals.",
                        stretch,
                        need,
                        queriesPerSecond));
    }
}
