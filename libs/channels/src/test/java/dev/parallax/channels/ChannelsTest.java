package dev.parallax.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.config.Receiver;
import java.time.Clock;
import org.junit.jupiter.api.Test;

class ChannelsTest {
    @Test
    void listsOneChannelForEveryTypeOfReceiver() {
        assertThat(new Channels(null, Clock.systemUTC()).receiverTypes())
                .containsExactlyInAnyOrder(Receiver.class.getPermittedSubclasses());
    }
}
