package dev.parallax.probe;

import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** A probe whose own threads have died must be restarted. */
@Liveness
@ApplicationScoped
public class ProbeHealth implements HealthCheck {
    private final Probe probe;
    private final ReportPublisher reporting;

    ProbeHealth(Probe probe, ReportPublisher reporting) {
        this.probe = probe;
        this.reporting = reporting;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("probe")
                .status(probe.isRunning() && reporting.isRunning())
                .build();
    }
}
