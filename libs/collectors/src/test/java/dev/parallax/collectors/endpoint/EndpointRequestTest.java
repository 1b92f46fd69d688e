package dev.parallax.collectors.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class EndpointRequestTest {
    private static final Duration TIMEOUT = Duration.ofMillis(150);

    @Test
    void aServerThatTricklesTimesOut() throws IOException {
        try (var server = new ServerSocket(0, 1, InetAddresses.forString(Ports.LOOPBACK))) {
            new Thread(() -> trickle(server)).start();
            URI endpoint = URI.create("http://www.example.com:" + server.getLocalPort());

            assertThat(new EndpointRequest(endpoint, Ports.LOOPBACK, TIMEOUT)
                            .attempt()
                            .result())
                    .isEqualTo("times out");
        }
    }

    /** It never ends the status line, so the result is the same however slow the machine is. */
    private static void trickle(ServerSocket server) {
        try (Socket client = server.accept()) {
            for (char next : "HTTP/1.1 20".toCharArray()) {
                client.getOutputStream().write(next);
                Uninterruptibles.sleepUninterruptibly(TIMEOUT.dividedBy(3));
            }
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException hungUp) {
            // As the client should.
        }
    }
}
