package dev.parallax.probe;

import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** Asks for a restart once the collectors' thread that schedules lookups, or the one that reads answers, has died. */
@Liveness
@ApplicationScoped
public class ProbeHealth implements HealthCheck {
    private final Probe probe;

    ProbeHealth(Probe probe) {
        this.probe = probe;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("probe").status(probe.isRunning()).build();
    }
}
