package dev.parallax.collectors.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.watch.Target;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortNamesTest {
    private static final ResolvConf POD =
            searching("shop.svc.cluster.local", "svc.cluster.local", "cluster.local", "corp.example");

    @Test
    void aSingleLabelIsCompletedFirstAndTriedBareLast() {
        assertThat(meanings("orders", POD))
                .containsExactly(
                        "orders.shop.svc.cluster.local",
                        "orders.svc.cluster.local",
                        "orders.cluster.local",
                        "orders.corp.example",
                        "orders");
    }

    @Test
    void aServiceWithItsNamespaceIsTriedAsWrittenAndThenCompleted() {
        assertThat(meanings("orders.billing", POD))
                .startsWith("orders.billing")
                .contains("orders.billing.svc.cluster.local", "orders.billing.corp.example");
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.com", "www.example.com", "db.internal", "www.shop.test"})
    void aNameThatCouldBeCompleteIsCompletedOnlyInsideTheCluster(String name) {
        assertThat(meanings(name, POD))
                .containsExactly(
                        name, name + ".shop.svc.cluster.local", name + ".svc.cluster.local", name + ".cluster.local");
        assertThat(meanings(name, searching("corp.example"))).containsExactly(name);
    }

    @Test
    void aNameOfFourLabelsIsComplete() {
        assertThat(meanings("a.b.example.com", POD)).containsExactly("a.b.example.com");
    }

    @Test
    void aFinalDotOrAnotherTypeSwitchesTheSearchListOff() {
        Name orders = Name.of("orders");

        assertThat(ShortNames.meanings(Target.plain(orders, RecordType.A, true, Duration.ofSeconds(30)), POD))
                .containsExactly(orders);
        assertThat(ShortNames.meanings(Target.plain(orders, RecordType.TXT, false, Duration.ofSeconds(30)), POD))
                .containsExactly(orders);
    }

    @Test
    void aCompletionThatIsTooLongForDnsIsLeftOut() {
        String longDomain = String.join(".", Collections.nCopies(4, "x".repeat(60))) + ".example";

        assertThat(meanings("orders", searching(longDomain, "corp.example")))
                .containsExactly("orders.corp.example", "orders");
    }

    private static List<String> meanings(String name, ResolvConf conf) {
        return ShortNames.meanings(Target.plain(Name.of(name), RecordType.A, false, Duration.ofSeconds(30)), conf)
                .stream()
                .map(Name::text)
                .toList();
    }

    private static ResolvConf searching(String... domains) {
        return new ResolvConf(List.of(), Stream.of(domains).map(Name::of).toList(), 5);
    }
}
