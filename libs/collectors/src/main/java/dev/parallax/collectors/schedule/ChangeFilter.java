package dev.parallax.collectors.schedule;

import dev.parallax.core.fact.Fact;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Decides which results of one check are published: changes at once, others in a summary now and then. Addresses that
 * keep changing are rotation, which is held back until it stops. Times are by {@link System#nanoTime}.
 */
final class ChangeFilter {
    static final Duration SUMMARY_EVERY = Duration.ofMinutes(15);
    /** So many changes of addresses are published before further ones count as rotation. */
    static final int CHANGES_BEFORE_ROTATION = 2;
    /** After so many rounds without a change, what was held back is published. */
    static final int ROUNDS_TO_SETTLE = 3;
    /** After so many, the name is stable again. */
    static final int ROUNDS_TO_STABILITY = 10;

    private static final long SUMMARY_NANOS = SUMMARY_EVERY.toNanos();

    // Not a Digest, since a probe may hold some hundred thousand of these.
    private long shape;
    private long addresses;
    private boolean doubtful;

    private boolean seenAny;
    /** Diagnosis lacks the last result, which is more than rotation. */
    private boolean owed = true;

    private boolean heldBack;
    private int changes;
    private int calmRounds;
    private long summaryAt;

    /** A round got the last one's replies again. False if they must be read and offered all the same. */
    synchronized boolean passesOver(boolean nowDoubtful, long now) {
        if (owed
                || nowDoubtful != doubtful
                || now - summaryAt >= 0
                || (heldBack && calmRounds + 1 >= ROUNDS_TO_SETTLE)) {
            return false;
        }
        calm();
        return true;
    }

    /** Passes a round's result on if it is worth it. What does not fit in now is offered again by the next round. */
    synchronized void offer(Fact fact, ResultDigest digest, long now, ReportQueue reportQueue) {
        if (!seenAny) {
            // Checks start together, and their summaries must not.
            summaryAt = now + 1 + ThreadLocalRandom.current().nextLong(SUMMARY_NANOS);
        } else if (digest.shape() != shape || digest.doubtful() != doubtful) {
            owed = true;
        } else if (digest.addresses() != addresses) {
            owed |= !isRotating();
            heldBack = true;
            changes = Math.min(changes + 1, CHANGES_BEFORE_ROTATION);
            calmRounds = 0;
        } else {
            calm();
            owed |= heldBack && calmRounds >= ROUNDS_TO_SETTLE;
        }
        seenAny = true;
        shape = digest.shape();
        addresses = digest.addresses();
        doubtful = digest.doubtful();

        boolean summaryDue = now - summaryAt >= 0;
        if (owed ? reportQueue.offerChange(fact) : summaryDue && reportQueue.offerSummary(fact)) {
            owed = false;
            heldBack = false;
            if (summaryDue) {
                summaryAt += ((now - summaryAt) / SUMMARY_NANOS + 1) * SUMMARY_NANOS;
            }
        }
    }

    /** Diagnosis got this result on request. If it is not the rounds', their next one must take its place. */
    synchronized void toldOtherwise(ResultDigest digest) {
        if (digest.shape() != shape || digest.doubtful() != doubtful) {
            owed = true;
        } else if (digest.addresses() != addresses) {
            owed |= !isRotating();
            heldBack = true;
        }
    }

    private boolean isRotating() {
        return changes == CHANGES_BEFORE_ROTATION;
    }

    private void calm() {
        calmRounds = Math.min(calmRounds + 1, ROUNDS_TO_STABILITY);
        if (calmRounds == ROUNDS_TO_STABILITY) {
            changes = 0;
        }
    }
}
