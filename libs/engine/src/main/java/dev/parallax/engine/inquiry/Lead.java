package dev.parallax.engine.inquiry;

import dev.parallax.core.event.Task;
import java.time.Instant;

/**
 * Something still to be looked at.
 *
 * @param since what was requested before this moment will not do
 * @param essential whether judging should wait for it
 */
public record Lead(Task task, Instant since, boolean essential) {}
