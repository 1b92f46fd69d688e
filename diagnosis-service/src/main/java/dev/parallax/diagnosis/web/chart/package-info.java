/** Lays out the chart of incidents over time. It may use the stores. */
package dev.parallax.diagnosis.web.chart;
