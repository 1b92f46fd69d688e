package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.watch.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveConfigurationTest {
    private final List<String> complaints = new ArrayList<>();
    private Path file;
    private LiveConfiguration live;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("p.yaml"), "targets: a.example");
        live = LiveConfiguration.open(file, Purpose.DIAGNOSIS, Map.of(), complaints::add);
    }

    @Test
    void followsEditsThatChangeTheMeaning() throws IOException {
        assertThat(live.refresh()).isFalse();
        assertThat(save("targets: a.example # ours")).isFalse();
        assertThat(save("targets: b.example")).isTrue();
        assertThat(watched()).containsExactly("b.example A");
        assertThat(complaints).isEmpty();
    }

    @Test
    void reportsABadEditOnceAndKeepsTheLastGoodVersion() throws IOException {
        assertThat(save("targets: [")).isFalse();
        assertThat(live.refresh()).isFalse();
        assertThat(live.refresh()).isFalse();

        assertThat(complaints).singleElement().asString().startsWith(file + ":1:");
        assertThat(watched()).containsExactly("a.example A");
        assertThat(save("targets: c.example")).isTrue();
    }

    @Test
    void survivesTheStepsOfASave() throws IOException {
        Files.delete(file);
        assertThat(live.refresh()).isFalse();
        assertThat(live.refresh()).isFalse();
        assertThat(save("")).isFalse();

        assertThat(complaints).hasSize(2);
        assertThat(watched()).containsExactly("a.example A");
        assertThat(save("{}")).isTrue();
        assertThat(watched()).isEmpty();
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
