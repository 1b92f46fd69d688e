package dev.parallax.core.event;

import dev.parallax.core.fact.Report;
import java.util.List;

/** Many of one vantage's observations in one record. */
public record Observations(List<Report> reports) {}
