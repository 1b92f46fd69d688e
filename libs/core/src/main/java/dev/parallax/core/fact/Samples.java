package dev.parallax.core.fact;

import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.ServerAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One question, asked many times of each of a vantage's resolvers, with one transmission each. */
public record Samples(String vantage, Question question, List<Series> resolvers) implements Fact {
    /** No verdict on loss rests on fewer. */
    public static final int FEWEST = 20;

    /**
     * One resolver's replies.
     *
     * @param flips how often an answer followed a denial, or a denial an answer
     * @param medianMillis of the queries that got a reply
     * @param denial the status of the first denial
     */
    public record Series(
            ServerAddress resolver,
            int sent,
            int lost,
            int answers,
            int denials,
            int flips,
            long medianMillis,
            @Nullable String denial) {
        /** More than a tenth lost, of a name that otherwise works. */
        public boolean isLossy() {
            return sent >= FEWEST && answers > 0 && lost * 10 > sent;
        }

        /** A single turn is a record that changed, or a cache that expired. */
        public boolean isFlipping() {
            return flips > 1;
        }
    }

    public static String key(String vantage, Question question) {
        return "samples " + vantage + " " + question;
    }

    @Override
    public String key() {
        return key(vantage, question);
    }
}
