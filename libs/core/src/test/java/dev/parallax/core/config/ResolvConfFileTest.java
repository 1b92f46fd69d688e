package dev.parallax.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.ResolvConf;
import dev.parallax.core.dns.ServerAddress;
import dev.parallax.core.watch.Vantage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResolvConfFileTest {
    @TempDir
    Path folder;

    @Test
    void followsGlibc() throws IOException {
        ResolvConf read = read("""
                # generated
                ;nameserver 192.0.2.9
                 nameserver 192.0.2.8
                nameserver\t192.0.2.1 # first
                nameserver 127.0.0.1:5353\r
                nameserver 2001:db8::1
                nameserver 192.0.2.4
                domain old.example
                search A.example. b.example # two
                options timeout:1 ndots:2
                options ndots:99 edns0
                """);

        assertThat(read.resolvers())
                .map(ServerAddress::toString)
                .containsExactly("192.0.2.1", "127.0.0.1:5353", "2001:db8::1");
        assertThat(read.search()).containsExactly(Name.of("a.example"), Name.of("b.example"));
        assertThat(read.ndots()).isEqualTo(15);
    }

    @Test
    void theLastSearchOrDomainWins() throws IOException {
        assertThat(read("search a.example\ndomain b.example c.example").search())
                .containsExactly(Name.of("b.example"));
        assertThat(read("search a.example\nsearch .").search()).isEmpty();
    }

    @Test
    void noServerMeansThisHost() throws IOException {
        assertThat(read("")).isEqualTo(ResolvConf.of(List.of(ServerAddress.parse("127.0.0.1"))));
    }

    @Test
    void keepsZoneIdsInAFormThatAnyHostReads() throws IOException {
        assertThat(read("nameserver fe80::1%7\nnameserver fe80::2%absent0").resolvers())
                .map(ServerAddress::toString)
                .containsExactly("fe80::1%7", "fe80::2");
    }

    @Test
    void passesOverABadAddressOnlyIfAGoodOneIsLeft() throws IOException {
        assertThat(read("nameserver 192.168.1.333\nnameserver 192.0.2.1").resolvers())
                .containsExactly(ServerAddress.parse("192.0.2.1"));
        assertThatThrownBy(() -> read("\nnameserver 192.168.1.333"))
                .hasMessageContaining("resolv.conf:2: nameserver: '192.168.1.333'");
    }

    @Test
    void configuredResolversReplaceTheFilesAndKeepItsSearchList() throws IOException {
        ResolvConf pod = read("nameserver 10.43.0.10\nsearch web.svc.cluster.local svc.cluster.local\noptions ndots:5");
        VantageSettings listed = Sample.of("vantages: {name: vpc, resolvers: 192.0.2.1, resolv-conf: '"
                        + folder.resolve("resolv.conf") + "'}")
                .read()
                .vantages()
                .get(0);

        Vantage vantage = Vantages.describe(listed);

        assertThat(vantage.resolvConf()).isEqualTo(new ResolvConf(listed.resolvers(), pod.search(), 5));
        assertThat(vantage.kind()).isEqualTo(Vantage.Kind.VPC);
    }

    @Test
    void thisMachineIsAClusterInAPod() throws IOException {
        assertThat(Vantages.describe(VantageSettings.THIS_MACHINE, read("search svc.cluster.local"))
                        .kind())
                .isEqualTo(Vantage.Kind.CLUSTER);
        assertThat(Vantages.describe(VantageSettings.THIS_MACHINE, read("search corp.example"))
                        .kind())
                .isEqualTo(Vantage.Kind.PUBLIC);
    }

    private ResolvConf read(String text) throws IOException {
        return ResolvConfFile.read(Files.writeString(folder.resolve("resolv.conf"), text));
    }
}
