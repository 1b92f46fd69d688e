package dev.parallax.diagnosis.store;

import static dev.parallax.diagnosis.store.Samples.at;
import static dev.parallax.diagnosis.store.Samples.incident;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.incident.Incident;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncidentSearchTest extends FreshTables {
    @BeforeEach
    void threeIncidents() {
        new IncidentStore()
                .apply(
                        handle,
                        List.of(
                                incident("lasting.example").openedAt(0).quietly(),
                                incident("early.example")
                                        .openedAt(10)
                                        .resolvedAt(20)
                                        .quietly(),
                                incident("late.example")
                                        .openedAt(30)
                                        .resolvedAt(40)
                                        .quietly()));
    }

    @Test
    void byStatus() {
        assertThat(subjects(search -> search.status(Incident.Status.OPEN))).isEqualTo("lasting");
        assertThat(subjects(search -> search.status(Incident.Status.RESOLVED))).isEqualTo("late early");
    }

    @ParameterizedTest
    @CsvSource({
        "-9, -1, ''",
        "12, 15, early lasting",
        "21, 29, lasting",
        "20, 30, late early lasting",
        "40, 40, late lasting",
        "41, 99, lasting"
    })
    void aRangeSelectsWhatWasOpenAtSomeMomentOfIt(int since, int until, String expected) {
        assertThat(subjects(search -> search.openBetween(at(since), at(until)))).isEqualTo(expected);
    }

    private String subjects(Consumer<IncidentSearch> filter) {
        IncidentSearch search = new IncidentSearch();
        filter.accept(search);
        return search.run(handle, 10).stream()
                .map(found -> found.subject().replace(".example", ""))
                .collect(joining(" "));
    }
}
