package dev.parallax.messaging.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

class OutagesTest {
    @Test
    void explainsAServerThatIsAway() {
        assertThat(Outages.explain(new IllegalStateException(new SQLException("refused", "08001"))))
                .isTrue();
        assertThat(Outages.explain(new SQLException("terminating connection", "57P01")))
                .isTrue();
        assertThat(Outages.explain(new ExecutionException(new TimeoutException("expired"))))
                .isTrue();
    }

    @Test
    void hidesNoOtherFailure() {
        assertThat(Outages.explain(new SQLException("disk full", "53100"))).isFalse();
        assertThat(Outages.explain(new SQLException("the pool is exhausted"))).isFalse();
        assertThat(Outages.explain(new SQLException("I/O error", "08006", new SocketTimeoutException())))
                .isFalse();
        assertThat(Outages.explain(new TopicAuthorizationException("denied"))).isFalse();
    }
}
