/** Stores what probes and the notifier publish. It may use the stores and messaging. */
package dev.parallax.diagnosis.ingest;
