package dev.parallax.collectors.kubernetes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogLinesTest {
    @Test
    void givesEachErrorSinceTheLastSuccessOnce() {
        assertThat(LogLines.errors("""
                time="2020-01-01T00:00:00Z" level=error msg="long ago"
                time="2020-01-01T00:01:00Z" level=info msg="All records are already up to date"
                time="2020-01-01T00:02:00Z" level=error msg="zone \\"a\\" refused"
                {"level":"fatal","msg":"failed to sync *v1.Service","time":"2020-01-01T00:03:00Z"}
                W0101 00:04:00.000001       1 dnscontroller.go:134] Unexpected error in DNS controller
                time="2020-01-01T00:05:00Z" level=error msg="zone \\"a\\" refused"
                time="2020-01-01T00:06:00Z" level=info msg="no error here"
                """))
                .containsExactly(
                        "failed to sync *v1.Service", "Unexpected error in DNS controller", "zone \"a\" refused");
    }

    @Test
    void anotherZonesSuccessDoesNotHideARejectedBatch() {
        assertThat(LogLines.errors("""
                level=error msg="Failure in zone a.example. when submitting change batch: InvalidChangeBatch"
                level=info msg="2 record(s) were successfully updated"
                level=error msg="failed to submit all changes for the following zones: [Z1]"
                """)).hasSize(2).first().asString().contains("InvalidChangeBatch");
    }

    @Test
    void keepsFewAndShortLines() {
        String log = IntStream.range(0, 50)
                .mapToObj(i -> "[ERROR] " + i + " " + "x".repeat(10_000))
                .collect(joining("\n"));

        assertThat(LogLines.errors(log))
                .hasSize(5)
                .allMatch(line -> line.length() <= 700)
                .last()
                .asString()
                .startsWith("[ERROR] 49");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Get https://bob:hunter2@dns.example.com/zones | Get https://[redacted]@dns.example.com/zones",
                "Get /zones?api_key=hunter2&page=2 | Get /zones?api_key=[redacted]&page=2",
                "Authorization: Bearer abcdefgh.ijkl | Authorization: Bearer [redacted]",
                "key AKIAIOSFODNN7EXAMPLE is disabled | key [redacted] is disabled",
                "sent {\"client_secret\": \"hunter two\"} | sent {\"client_secret\": \"[redacted]\"}",
                "bad token: 0123456789abcdef | bad token: [redacted]",
                "ExpiredToken: The security token included is expired | ExpiredToken: The security token included is expired",
                "failed to refresh cached credentials, no EC2 IMDS role | failed to refresh cached credentials, no EC2 IMDS role"
            })
    void hidesCredentialsAndLeavesTheReason(String line, String shown) {
        assertThat(LogLines.safe(line)).isEqualTo(shown);
    }
}
