package dev.parallax.diagnosis.access;

import dev.parallax.messaging.settings.ServiceConfiguration;
import dev.parallax.messaging.worker.Worker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.Config;

/** Reads the policy as the service starts, and follows the token files, so that tokens change without a restart. */
@Singleton
class CurrentAccessPolicy {
    private static final Duration REREAD = Duration.ofSeconds(2);

    private final Worker worker = new Worker("Reading the token files", REREAD);

    @Produces
    @Singleton
    static AccessPolicy policy(Config config) {
        try {
            return AccessPolicy.of(config);
        } catch (IllegalArgumentException e) {
            throw ServiceConfiguration.refusal(String.valueOf(e.getMessage()));
        }
    }

    /** First of all, so that a refusal does not wait for PostgreSQL or Kafka. */
    void start(@Observes @Priority(Integer.MIN_VALUE) StartupEvent start, AccessPolicy policy) {
        if (policy.tokens().haveFiles()) {
            worker.start(policy.tokens()::refresh);
        }
    }

    void stop(@Observes ShutdownEvent stop) {
        worker.stop();
    }
}
