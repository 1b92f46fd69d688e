package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.cli.check.LocalCheck;
import dev.parallax.collectors.tasks.TaskRunner;
import dev.parallax.collectors.wire.DnsClient;
import dev.parallax.core.config.Configuration;
import dev.parallax.core.config.VantageSettings;
import dev.parallax.core.incident.BlindSpot;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.json.Json;
import dev.parallax.engine.evidence.facts.WatchList;
import dev.parallax.engine.report.CheckReport;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** What a check reported, and what a story may expect of it. */
public record CheckOutcome(CheckReport report) {
    static CheckOutcome of(Configuration configuration, Clock clock) {
        return run(client -> StoryCollectors.start(client, configuration), configuration, clock);
    }

    static CheckOutcome from(VantageSettings vantage, Configuration configuration, Clock clock) {
        return run(client -> StoryCollectors.start(client, List.of(vantage), configuration), configuration, clock);
    }

    static CheckOutcome run(Function<DnsClient, TaskRunner> collectors, Configuration configuration, Clock clock) {
        try (DnsClient client = new DnsClient();
                TaskRunner taskRunner = collectors.apply(client)) {

            WatchList watch = WatchList.of(configuration, configuration.targets(), true);
            return new CheckOutcome(
                    CheckReport.of(LocalCheck.collect(watch, taskRunner, Duration.ofSeconds(30), clock)));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** It is there, and no other finding is a warning or critical. */
    public FindingAssert findsOnly(String cause, String subject) {
        FindingAssert found = finds(cause, subject);
        assertThat(alarms()).as("other alarms in %s", this).isSubsetOf(found.finding());
        return found;
    }

    public FindingAssert finds(String cause, String subject) {
        List<Finding> matching = report.findings().stream()
                .filter(finding ->
                        finding.cause().equals(cause) && finding.subject().equals(subject))
                .toList();
        assertThat(matching.size()).as("%s on %s in %s", cause, subject, this).isOne();
        return new FindingAssert(matching.get(0));
    }

    /** The causes of all warnings and critical findings. */
    public CheckOutcome alarmsOf(String... causes) {
        assertThat(alarms()).as("%s", this).extracting(Finding::cause).containsExactlyInAnyOrder(causes);
        return this;
    }

    /** Nothing at all is found, although everything was seen. */
    public void isQuiet() {
        assertThat(report.findings().size()).as("%s", this).isZero();
        assertThat(report.blindSpots()).isEmpty();
        assertThat(report.results()).isNotEmpty().allMatch(CheckReport.Result::right);
    }

    public CheckOutcome cannotSee(String source) {
        assertThat(report.blindSpots())
                .as("%s", this)
                .extracting(BlindSpot::source)
                .contains(source);
        return this;
    }

    private List<Finding> alarms() {
        return report.findings().stream()
                .filter(finding -> finding.severity().isAlarming())
                .toList();
    }

    @Override
    public String toString() {
        return Json.writePretty(report);
    }
}
