package dev.parallax.e2e.benchmark;

import com.google.common.math.Quantiles;
import java.util.List;

/** Many measurements of one thing. */
record Spread(List<Double> values) {
    double percentile(int percent) {
        return Quantiles.percentiles().index(percent).compute(values);
    }
}
