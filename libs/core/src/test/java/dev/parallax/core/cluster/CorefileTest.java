package dev.parallax.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorefileTest {
    private static final String K3S = """
            # Packaged.
            .:53 {
                hosts /etc/coredns/NodeHosts {
                  192.0.2.9 registry.example # inline
                  ttl 60
                  fallthrough
                }
                import /etc/coredns/custom/*.override
                forward . {$UPSTREAM}
            }
            import /etc/coredns/custom/*.server
            """;
    private static final Map<String, String> CUSTOM = Map.of(
            "log.override", "log",
            "k3d.server", "dns://k3d.internal:53, other.example {\n hosts {\n 192.0.2.1 Host.k3d.internal\n }\n}",
            "notes.txt", "whoami");

    private static Corefile.Block blockFor(String text, String name) {
        return Corefile.of(text, CUSTOM).blockFor(Name.of(name)).orElseThrow();
    }

    @Test
    void readsPluginsWithTheirOverrides() {
        Corefile.Block main = blockFor(K3S, "www.example.com");

        assertThat(main.plugins()).extracting(Corefile.Plugin::name).containsExactly("hosts", "log", "forward");
        assertThat(main.plugins("forward").get(0).arguments()).containsExactly(".", "{$UPSTREAM}");
        assertThat(main.plugins("hosts").get(0).option("fallthrough")).contains(List.of());
        assertThat(main.plugins("hosts").get(0).option("reload")).isEmpty();
    }

    @Test
    void theLongestZoneTakesAName() {
        assertThat(blockFor(K3S, "host.k3d.internal").zones())
                .containsExactly(Name.of("k3d.internal"), Name.of("other.example"));
        assertThat(Corefile.of("example.com {\n log\n}", Map.of()).blockFor(Name.of("example.net")))
                .isEmpty();
    }

    @Test
    void hostsComeFromNodeHostsAndFromEachBlock() {
        assertThat(Corefile.of(K3S, CUSTOM).hosts("192.0.2.2 server-0 alias\n# 192.0.2.3 old\n192.0.2.4 server-0\n"))
                .hasToString(
                        "{alias=192.0.2.2, host.k3d.internal=192.0.2.1, registry.example=192.0.2.9, server-0=192.0.2.2}");
    }

    @Test
    void aSnippetIsNoBlockAndItsImportStaysUnknown() {
        String text = "(common) {\n cache\n}\n. {\n import common\n}";

        assertThat(Corefile.of(text, CUSTOM).blocks()).hasSize(1);
        assertThat(blockFor(text, "example.com").plugins("import")).hasSize(1);
    }

    @Test
    void windowsLineEndsChangeNothing() {
        assertThat(Corefile.of(K3S.replace("\n", "\r\n"), CUSTOM)).isEqualTo(Corefile.of(K3S, CUSTOM));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "}}}", "{{{", "{ forward . }", "\"unclosed"})
    void nonsenseGivesNoBlock(String text) {
        assertThat(Corefile.of(text, CUSTOM).blocks()).isEmpty();
    }
}
