package dev.parallax.stories.causes;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResolverLosesQueriesTest extends ResolverStory {
    @BeforeEach
    void waitLittle() {
        impatient();
    }

    @Test
    void itDropsEveryThirdQuery() {
        inside.dropEvery(3);

        check().findsOnly("resolver-loses-queries", "prod")
                .warning()
                .unscoped()
                .at("prod")
                .says("resolver " + inside.socket() + " loses queries");
    }

    @Test
    void staysQuietWhenItDropsOneInFifty() {
        inside.dropNext(1);
        inside.dropEvery(50);

        check().isQuiet();
    }

    @Test
    void aLimitOnBurstsPagesNobody() {
        inside.dropAfter(14, 10);

        check().alarmsOf()
                .finds("resolver-loses-queries", "prod")
                .info()
                .likely()
                .says("lost in a row");
    }
}
