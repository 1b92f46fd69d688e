package dev.parallax.probe.wire;

import dev.parallax.core.dns.Outcome;
import java.util.function.Supplier;

/**
 * How one query ended. A reply that its asker knew already is parsed only if it is wanted after all.
 *
 * @param sentAt by {@link System#nanoTime}, of the first transmission
 * @param retried whether a reply came only after the query was sent again
 * @param familiar whether the reply has the fingerprint that the asker gave
 */
public record Receipt(
        long sentAt, long millis, boolean retried, long fingerprint, boolean familiar, Supplier<Response> reading) {
    static Receipt missed(long sentAt, Outcome.Silence.Kind why, long millis) {
        return new Receipt(sentAt, millis, false, Fingerprint.NONE, false, () -> new Response.Missed(why, millis));
    }

    public Response response() {
        return reading.get();
    }

    /** The first reply only led to this one, and so says nothing of whether this one has changed. */
    Receipt leadingTo(Response last) {
        return new Receipt(
                sentAt,
                last.millis(),
                retried && last instanceof Response.Received,
                Fingerprint.NONE,
                false,
                () -> last);
    }
}
