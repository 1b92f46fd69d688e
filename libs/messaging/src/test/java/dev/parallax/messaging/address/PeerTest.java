package dev.parallax.messaging.address;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Receiver;
import dev.parallax.core.config.Secret;
import org.junit.jupiter.api.Test;

class PeerTest {
    @Test
    void findsEveryBootstrapServerThatHasAName() {
        assertThat(Peer.kafka("A.example:9092, SASL_SSL://b.example:9093,192.0.2.1:9092,[2001:db8::1]:9092,c:port"))
                .filteredOn(Peer::needsLookup)
                .map(Peer::host)
                .containsExactly("A.example", "b.example");
    }

    @Test
    void findsThePrimaryAndItsStandby() {
        assertThat(Peer.postgres("jdbc:postgresql://a.example:5432,b.example/parallax?password=x://y"))
                .map(Peer::host)
                .containsExactly("a.example", "b.example");
        assertThat(Peer.postgres("jdbc:postgresql:parallax")).isEmpty();
    }

    @Test
    void keepsAReceiversHostOutOfItsTitle() {
        assertThat(Peer.receiver(new Receiver.Webhook("audit", new Secret("https://s3cret.example/x"), null)))
                .containsExactly(new Peer("s3cret.example", "the receiver audit"));
    }
}
