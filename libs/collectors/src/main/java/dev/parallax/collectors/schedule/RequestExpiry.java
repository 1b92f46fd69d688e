package dev.parallax.collectors.schedule;

import dev.parallax.core.event.Request;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which requests have expired by diagnosis's clock, since the probe's own may be wrong. No request arrives before
 * it is issued, so diagnosis's time is at least the latest that it has shown, plus what has passed since.
 */
public final class RequestExpiry {
    /** A backlog is read sooner. If requests go on arriving expired, diagnosis's clock has been set back. */
    static final Duration LONGEST_DEAFNESS = Duration.ofSeconds(10);

    private final InstantSource steady;
    /** How far diagnosis's clock is ahead of the steady one, at least. */
    private @Nullable Duration ahead;

    private @Nullable Instant deafSince;

    public RequestExpiry(InstantSource steady) {
        this.steady = steady;
    }

    /** Of requests that arrive together, those that are still wanted. */
    public synchronized List<Request> unexpired(List<Request> requests) {
        if (requests.isEmpty()) {
            return requests;
        }
        Instant now = steady.instant();
        Duration shown = Duration.between(
                now,
                requests.stream()
                        .map(Request::issuedAt)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
        if (ahead == null
                || shown.compareTo(ahead) > 0
                || (deafSince != null && !deafSince.plus(LONGEST_DEAFNESS).isAfter(now))) {
            ahead = shown;
        }
        Instant theirs = now.plus(ahead);
        List<Request> wanted = requests.stream()
                .filter(request -> theirs.isBefore(request.expiresAt()))
                .toList();
        if (!wanted.isEmpty()) {
            deafSince = null;
        } else if (deafSince == null) {
            deafSince = now;
        }
        return wanted;
    }
}
