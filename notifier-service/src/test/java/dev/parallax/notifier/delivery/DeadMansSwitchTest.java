package dev.parallax.notifier.delivery;

import static dev.parallax.testing.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Configuration;
import dev.parallax.core.event.Liveness;
import dev.parallax.testing.alerts.Inbox;
import dev.parallax.testing.alerts.IncidentStory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadMansSwitchTest {
    private static final Duration PERIOD = Duration.ofSeconds(10);

    private final Replicas replicas = new Replicas();
    private final Inbox inbox = new Inbox();

    @BeforeEach
    void configure() {
        replicas.alerts = new Configuration.Alerts(Duration.ZERO, inbox.url(), PERIOD);
        replicas.configure(List.of());
    }

    @AfterEach
    void stop() {
        inbox.close();
        replicas.close();
    }

    private DeadMansSwitch heartbeat() {
        return new DeadMansSwitch(
                replicas.database,
                replicas::configuration,
                replicas::areConsumersAlive,
                new DeliveryMetrics(replicas.meters),
                replicas::now);
    }

    private int callsAfterHearing(DeadMansSwitch heartbeat, Instant at) throws InterruptedException {
        heartbeat.recordLiveness(new Liveness(at));
        heartbeat.beatIfAlive();
        return inbox.posts().size();
    }

    @Test
    void callsOnceAPeriodAcrossReplicasAndOnlyOnNewWord() throws InterruptedException {
        DeadMansSwitch heartbeat = heartbeat();
        assertThat(callsAfterHearing(heartbeat, IncidentStory.START)).isEqualTo(1);
        assertThat(callsAfterHearing(heartbeat(), IncidentStory.START)).isEqualTo(1);

        replicas.pass(PERIOD);

        assertThat(callsAfterHearing(heartbeat, IncidentStory.START)).isEqualTo(1);
        assertThat(callsAfterHearing(heartbeat, replicas.now())).isEqualTo(2);
    }

    @Test
    void wordFromLongAgoOrFarAheadDoesNotCount() throws InterruptedException {
        DeadMansSwitch heartbeat = heartbeat();

        assertThat(callsAfterHearing(heartbeat, IncidentStory.START.minusSeconds(60)))
                .isZero();
        assertThat(callsAfterHearing(heartbeat, IncidentStory.START.plusSeconds(60)))
                .isZero();
        assertThat(callsAfterHearing(heartbeat, IncidentStory.START)).isEqualTo(1);
    }

    @Test
    void staysQuietWhileAConsumerIsDead() throws InterruptedException {
        replicas.consumerIsDead = true;

        assertThat(callsAfterHearing(heartbeat(), IncidentStory.START)).isZero();
    }

    @Test
    void aReplicaCallsOnlyOnceItsDatabaseIsBack() {
        replicas.databaseIsAway = true;
        replicas.start().recordLiveness(new Liveness(IncidentStory.START));
        patiently().until(() -> replicas.failedConnections.get() > 8);
        assertThat(inbox.posts()).isEmpty();

        replicas.databaseIsAway = false;

        patiently().until(() -> inbox.posts().size() == 1);
    }
}
