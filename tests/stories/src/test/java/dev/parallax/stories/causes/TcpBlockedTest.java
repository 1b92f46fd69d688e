package dev.parallax.stories.causes;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TcpBlockedTest extends ResolverStory {
    @BeforeEach
    void watchALargeAnswer() {
        zone.a("big", IntStream.range(1, 120).mapToObj(i -> "198.51.100." + i).toArray(String[]::new));
        watch("big.example.com");
    }

    @Test
    void onlyTheLargeAnswerFails() {
        inside.blockTcp();

        check().findsOnly("tcp-blocked", "prod")
                .critical()
                .confirmed()
                .unscoped()
                .affects("big.example.com")
                .at("prod")
                .says("TCP to resolver " + inside.socket() + " does not work", "+tcp big.example.com A");
    }

    @Test
    void staysQuietWhenTheRetryOverTcpWorks() {
        inside.truncateAll();

        check().isQuiet();
    }

    @Test
    void staysQuietWhileNoAnswerNeedsTcp() {
        inside.blockTcp();
        unwatch("big.example.com");

        check().isQuiet();
    }
}
