package dev.parallax.diagnosis.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.diagnosis.api.Backends;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The service without tokens or OIDC. A POST that gets through is refused for its missing body, with 400. */
@QuarkusTest
@QuarkusTestResource(Backends.class)
class LoopbackAccessTest {
    @TestHTTPResource
    URI base;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | localhost:8080          | Accept: */*                      | 200
            GET  | 127.0.0.1               | Accept: */*                      | 200
            GET  | [::1]:9000              | Accept: */*                      | 200
            GET  | rebound.example:8080    | Accept: */*                      | 403
            GET  | localhost.other.example | Accept: */*                      | 403
            GET  | 127.0.0.1.other.example | Accept: */*                      | 403
            GET  | [::1%none]              | Accept: */*                      | 403
            GET  | localhost:8080          | Sec-Fetch-Site: cross-site       | 200
            GET  | localhost:8080          | Origin: https://other.example    | 403
            POST | localhost:8080          | Accept: */*                      | 400
            POST | localhost:8080          | Origin: http://localhost:8080    | 400
            POST | [::1]:9000              | Origin: http://[::1]:9000        | 400
            POST | localhost:8080          | Origin: http://localhost:3000    | 403
            POST | localhost:8080          | Origin: null                     | 403
            POST | localhost:8080          | Sec-Fetch-Site: cross-site       | 403
            POST | rebound.example         | Origin: http://rebound.example   | 403
            """)
    void hostAndOriginMustBeThisMachinesOwn(String method, String host, String header, int status) throws IOException {
        // Java's HTTP client lets nobody set Host.
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), base.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((method + " /api/v1/silences HTTP/1.1\r\nHost: " + host + "\r\n" + header + "\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                    .startsWith("HTTP/1.1 " + status);
        }
    }
}
