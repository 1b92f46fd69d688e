package dev.parallax.engine.evidence.cluster;

import org.jspecify.annotations.Nullable;

/**
 * One setting of a controller that leaves a name out.
 *
 * @param reason completes "its ..."
 * @param addFlag an argument that would take the name in
 * @param annotate a change to the object's annotations that would, as kubectl annotate takes it
 * @param byDomain whether the setting is its domain filter
 */
public record FilterExclusion(
        String reason, @Nullable String addFlag, @Nullable String annotate, boolean byDomain) {
    FilterExclusion(String reason, @Nullable String addFlag, @Nullable String annotate) {
        this(reason, addFlag, annotate, false);
    }

    static FilterExclusion because(String reason) {
        return new FilterExclusion(reason, null, null);
    }
}
