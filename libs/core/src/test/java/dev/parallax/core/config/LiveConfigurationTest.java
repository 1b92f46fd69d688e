package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.watch.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveConfigurationTest {
    private final List<String> complaints = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private Path file;
    private LiveConfiguration live;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("p.yaml"), "targets: a.example");
        live = open(Purpose.DIAGNOSIS);
    }

    private LiveConfiguration open(Purpose purpose) {
        return LiveConfiguration.open(file, purpose, Map.of(), complaints::add, notices::add, () -> now);
    }

    private boolean after(int seconds) {
        now = now.plusSeconds(seconds);
        return live.refresh();
    }

    @Test
    void followsEditsThatChangeTheMeaning() throws IOException {
        assertThat(live.refresh()).isFalse();
        assertThat(save("targets: a.example # ours")).isFalse();
        assertThat(save("targets: [a.example, b.example]")).isTrue();
        assertThat(watched()).containsExactly("a.example A", "b.example A");
        assertThat(notices).isEmpty();
        assertThat(complaints).isEmpty();
    }

    @Test
    void reportsABadEditOnceAndKeepsTheLastGoodVersion() throws IOException {
        assertThat(save("targets: [")).isFalse();
        assertThat(live.refresh()).isFalse();
        assertThat(live.refresh()).isFalse();

        assertThat(complaints).singleElement().asString().startsWith(file + ":1:");
        assertThat(watched()).containsExactly("a.example A");
        assertThat(save("targets: [a.example, c.example]")).isTrue();
    }

    @Test
    void survivesTheStepsOfASave() throws IOException {
        Files.delete(file);
        assertThat(live.refresh()).isFalse();
        assertThat(live.refresh()).isFalse();
        assertThat(save("")).isFalse();

        assertThat(complaints).hasSize(2);
        assertThat(watched()).containsExactly("a.example A");
        assertThat(save("{}")).isFalse();
        assertThat(after(15)).isTrue();
        assertThat(watched()).isEmpty();
    }

    @Test
    void aRemovalWaitsUntilTheFileHasStoodStill() throws IOException {
        assertThat(save("targets: b.example")).isFalse();
        assertThat(after(14)).isFalse();
        assertThat(save("targets: c.example")).isFalse();
        assertThat(after(14)).isFalse();
        assertThat(watched()).containsExactly("a.example A");

        assertThat(after(1)).isTrue();
        assertThat(watched()).containsExactly("c.example A");
        assertThat(notices).hasSize(2).allMatch(notice -> notice.contains("stood still for 15 s"));
    }

    @Test
    void aHalfWrittenFileNeverTakesEffect() throws IOException {
        assertThat(save("targets: a.exam")).isFalse();
        assertThat(after(5)).isFalse();
        assertThat(save("targets: a.example")).isFalse();
        assertThat(after(60)).isFalse();
        assertThat(watched()).containsExactly("a.example A");
    }

    @Test
    void aBadEditCancelsAWaitingRemoval() throws IOException {
        save("{}");
        save("targets: [");

        assertThat(after(60)).isFalse();
        assertThat(watched()).containsExactly("a.example A");
    }

    @Test
    void writingTheSameTextAgainRestartsTheWait() throws IOException {
        save("{}");
        Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));

        assertThat(after(15)).isFalse();
        assertThat(after(15)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | vantages: {name: prod, kind: public}                      | vantages: {name: pro, kind: public}
            true  | receivers: {name: ops, type: slack, url: 'http://a.test'} | receivers: {name: op, type: slack, url: 'http://a.test'}
            true  | {targets: [a.test, b.test], alerts: {remind-every: 2h}}   | {targets: [a.test], alerts: {remind-every: 3h}}
            true  | alerts: {remind-every: 2h}                                | targets: a.test
            """)
    void everyServiceWaits(boolean notifier, String whole, String cut) throws IOException {
        Files.writeString(file, whole);
        live = open(notifier ? Purpose.NOTIFIER : Purpose.probe(List.of()));

        assertThat(save(cut)).isFalse();
        assertThat(after(15)).isTrue();
    }

    @Test
    void refusesToStartOnABadFile() throws IOException {
        Files.writeString(file, "targets: [");

        assertThatThrownBy(() -> LiveConfiguration.open(file, Purpose.DIAGNOSIS, Map.of(), complaints::add))
                .isInstanceOf(ConfigurationException.class);
    }

    @Test
    void withoutAFileNothingIsConfigured() {
        LiveConfiguration none = LiveConfiguration.open(null, Purpose.NOTIFIER, Map.of(), complaints::add);

        assertThat(none.refresh()).isFalse();
        assertThat(none.current()).isEqualTo(Configuration.EMPTY);
    }

    private boolean save(String text) throws IOException {
        Files.writeString(file, text);
        return live.refresh();
    }

    private List<String> watched() {
        return live.current().targets().stream().map(Target::id).toList();
    }
}
