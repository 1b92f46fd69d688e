package dev.parallax.core.config;

import dev.parallax.core.config.Configuration.Diagnosis;
import java.time.Duration;
import java.util.List;

/** Declares and reads {@code diagnosis}. */
final class DiagnosisSection {
    private static final ValueKey<Diagnosis, Duration> PROVISIONING_GRACE = Key.of(
                    "provisioning-grace",
                    Forms.DURATION,
                    Diagnosis::provisioningGrace,
                    "How long something new may be missing before it is a fault.")
            .orElse(Diagnosis.STANDARD.provisioningGrace());
    private static final ValueKey<Diagnosis, Duration> RETENTION = Key.of(
                    "retention",
                    Forms.POSITIVE_DURATION,
                    Diagnosis::retention,
                    "Resolved incidents, ended silences and answer history are pruned when they are older.")
            .orElse(Diagnosis.STANDARD.retention());
    private static final ValueKey<Diagnosis, Duration> FLAP_WINDOW = Key.of(
                    "flap-window",
                    Forms.DURATION,
                    Diagnosis::flapWindow,
                    "A fault that returns within this long of its recovery reopens its incident as flapping. 0s turns this off.")
            .orElse(Diagnosis.STANDARD.flapWindow());

    private static final ValueKey<Diagnosis, Duration> SETTLE = Key.of(
                    "settle",
                    Forms.DURATION,
                    Diagnosis::settle,
                    "How long a fault that may pass by itself must last before it alerts. 0s alerts at once.")
            .orElse(Diagnosis.STANDARD.settle());

    static final Form<Diagnosis> FORM = new KeySet<Diagnosis>(
                    "diagnosis", List.of(PROVISIONING_GRACE, RETENTION, FLAP_WINDOW, SETTLE))
            .readBy(section -> new Diagnosis(
                    PROVISIONING_GRACE.read(section),
                    RETENTION.read(section),
                    FLAP_WINDOW.read(section),
                    SETTLE.read(section)));

    private DiagnosisSection() {}
}
