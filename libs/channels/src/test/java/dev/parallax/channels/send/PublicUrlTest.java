package dev.parallax.channels.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.testing.alerts.IncidentStory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicUrlTest {
    @Test
    void keepsAPathAndDropsTheFinalSlash() {
        assertThat(PublicUrl.parse("https://ops.example.com/dns/").incident(IncidentStory.SUCCESSOR))
                .isEqualTo("https://ops.example.com/dns/incidents/" + IncidentStory.SUCCESSOR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ops.example.com",
                "ftp://example.com",
                "https://a:b@example.com",
                "https://example.com/?a",
                "https://example.com/a|b>"
            })
    void refusesWhatCannotStartALink(String text) {
        assertThatThrownBy(() -> PublicUrl.parse(text)).hasMessageStartingWith("PARALLAX_PUBLIC_URL must be");
    }
}
