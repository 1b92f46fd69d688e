package dev.parallax.cli.demo;

import dev.parallax.core.incident.Incident;

/**
 * Something that goes wrong at the company. The fleet is told none of this: the cause and the subject only let the demo
 * see that the fault has been found.
 */
record Fault(String cause, String subject, Step damage, Step repair) {
    /** A change to the world, and how the terminal tells it. */
    record Step(String story, Runnable change) {}

    boolean isReportedBy(Incident incident) {
        return incident.cause().equals(cause) && incident.subject().equals(subject);
    }
}
