package dev.parallax.stories.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.incident.Confidence;
import dev.parallax.core.incident.Finding;
import dev.parallax.core.incident.Severity;
import dev.parallax.core.json.Json;
import java.util.List;

/** What a story may expect of one finding. */
public record FindingAssert(Finding finding) {
    public FindingAssert critical() {
        return graded(Severity.CRITICAL);
    }

    public FindingAssert warning() {
        return graded(Severity.WARNING);
    }

    public FindingAssert info() {
        return graded(Severity.INFO);
    }

    public FindingAssert confirmed() {
        assertThat(finding.confidence()).as("%s", this).isEqualTo(Confidence.CONFIRMED);
        return this;
    }

    public FindingAssert likely() {
        assertThat(finding.confidence()).isEqualTo(Confidence.LIKELY);
        return this;
    }

    public FindingAssert scope(String scope) {
        assertThat(finding.scope()).as("%s", this).isEqualTo(scope);
        return this;
    }

    public FindingAssert unscoped() {
        return scope(null);
    }

    public FindingAssert affects(String... names) {
        assertThat(finding.names()).as("%s", this).extracting(Name::text).containsExactlyInAnyOrder(names);
        return this;
    }

    public FindingAssert at(String... vantages) {
        assertThat(finding.vantages()).as("%s", this).containsExactlyInAnyOrder(vantages);
        return this;
    }

    /** Somewhere in its summary, evidence or fix. */
    public FindingAssert says(String... facts) {
        assertThat(text()).contains(facts);
        return this;
    }

    public FindingAssert doesNotSay(String... words) {
        assertThat(text()).doesNotContain(words);
        return this;
    }

    public FindingAssert fixLists(List<String> values) {
        assertThat(String.join("\n", finding.fix())).contains(values);
        return this;
    }

    private FindingAssert graded(Severity severity) {
        assertThat(finding.severity()).as("%s", this).isEqualTo(severity);
        assertThat(finding.evidence()).isNotEmpty();
        assertThat(text())
                .as("a command to confirm it")
                .containsPattern("`[^`]+`")
                .doesNotContain("Optional[", "%s");
        return this;
    }

    private String text() {
        return finding.summary() + "\n" + String.join("\n", finding.evidence()) + "\n"
                + String.join("\n", finding.fix());
    }

    @Override
    public String toString() {
        return Json.writePretty(finding);
    }
}
