package dev.parallax.messaging.worker;

import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;

/** Asks for a restart once the thread of any {@link Worker} has died. */
@Liveness
@Singleton
class WorkerLiveness implements HealthCheck {
    @Override
    public HealthCheckResponse call() {
        List<String> dead = Worker.dead();
        HealthCheckResponseBuilder check = HealthCheckResponse.named("workers");
        return dead.isEmpty()
                ? check.up().build()
                : check.down().withData("ended", String.join(", ", dead)).build();
    }
}
