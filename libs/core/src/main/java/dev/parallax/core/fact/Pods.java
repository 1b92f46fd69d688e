package dev.parallax.core.fact;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The pods of one workload.
 *
 * @param reason why some are not ready, in Kubernetes's words, such as CrashLoopBackOff or Unschedulable
 * @param unreadySince since when none is ready, if that is so and known
 */
public record Pods(
        int desired,
        int ready,
        @Nullable String reason,
        @Nullable Instant unreadySince) {}
