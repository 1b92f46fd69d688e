package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertingSectionsTest {
    private static final String EVERY_KIND = """
            receivers:
              - {name: threads, type: slack, token: xoxb-hunter2, channel: "#dns"}
              - {name: pager, type: pagerduty, routing-key: hunter2, endpoint: "https://pd.example/hunter2"}
              - {name: am, type: alertmanager, url: ["http://a.example/hunter2", "http://b.example"]}
              - {name: audit, type: webhook, url: "https://hooks.example/hunter2", reminders: yes}
            alerts: {heartbeat-url: "https://ping.example/hunter2"}
            """;

    @Test
    void readsEveryKindOfReceiver() {
        List<Receiver> receivers = Sample.of(EVERY_KIND).read().receivers();

        assertThat(receivers)
                .containsExactly(
                        new Receiver.SlackApp(
                                "threads", new Secret("xoxb-hunter2"), "#dns", new Secret("https://slack.com/api")),
                        new Receiver.PagerDuty(
                                "pager", new Secret("hunter2"), new Secret("https://pd.example/hunter2")),
                        new Receiver.Alertmanager(
                                "am", List.of(new Secret("http://a.example/hunter2"), new Secret("http://b.example"))),
                        new Receiver.Webhook("audit", new Secret("https://hooks.example/hunter2"), null, true));
        assertThat(receivers)
                .flatMap(Receiver::hosts)
                .containsExactly("slack.com", "pd.example", "a.example", "b.example", "hooks.example");
    }

    @Test
    void printsNoSecret() {
        assertThat(Sample.of(EVERY_KIND).printed())
                .contains("#dns", "routing-key", "alertmanager", "heartbeat-url", "remind-every: 1h")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"off, 0", "0s, 0", "15m, 900"})
    void remindersHaveAPeriodOrAreOff(String text, int seconds) {
        assertThat(Sample.of("alerts: {remind-every: " + text + "}")
                        .read()
                        .alerts()
                        .remindEvery())
                .isEqualTo(Duration.ofSeconds(seconds));
    }

    @Test
    void refusesToSendATokenToAnIncomingWebhook() {
        Sample both = Sample.of(
                "receivers: {name: a, type: slack, token: t, channel: c, url: 'https://hooks.slack.com/hunter2'}");

        assertThatThrownBy(both::read).hasMessageContaining("give either it").hasMessageNotContaining("hunter2");
    }

    @Test
    void warnsOfACauseThatTheCatalogueLacks(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("p.yaml"),
                EVERY_KIND + "routes: {match: {cause: [record-missing, record-mising]}, receivers: am}");
        List<String> warnings = new ArrayList<>();

        ConfigurationFile.read(file, Purpose.NOTIFIER, Map.of(), warnings::add);
        ConfigurationFile.read(file, Purpose.UP.knowing(List.of("record-missing")), Map.of(), warnings::add);

        assertThat(warnings)
                .containsExactly(file + ":7: warning: routes.match.cause: 'record-mising' is not a cause, so nothing"
                        + " matches it; did you mean 'record-missing'?");
    }
}
