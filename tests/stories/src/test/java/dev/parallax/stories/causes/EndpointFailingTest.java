package dev.parallax.stories.causes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpServer;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointFailingTest extends Story {
    private final InetSocketAddress anyPort = new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0);
    private final Zone zone = world.domain("example.com").a("www", "127.0.0.1");
    private final List<String> hosts = new CopyOnWriteArrayList<>();
    private HttpServer service;

    @BeforeEach
    void serveTheStatusThatThePathNames() throws IOException {
        publicVantage();
        service = HttpServer.create(anyPort, 0);
        service.createContext("/", exchange -> {
            hosts.add(exchange.getRequestHeaders().getFirst("Host"));
            exchange.sendResponseHeaders(
                    Integer.parseInt(exchange.getRequestURI().getPath().substring(1)), -1);
            exchange.close();
        });
        service.start();
    }

    @AfterEach
    void stopService() {
        service.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"404", "503"})
    void theNameResolvesAndTheServiceFails(String status) {
        watchPath(status);

        check().findsOnly("endpoint-failing", "www.example.com")
                .critical()
                .confirmed()
                .unscoped()
                .affects("www.example.com")
                .at("public")
                .says("answers HTTP " + status, "resolves to 127.0.0.1", "DNS is not the problem");
    }

    @ParameterizedTest
    @ValueSource(strings = {"200", "302", "401"})
    void staysQuietWhenTheServiceAnswers(String status) {
        watchPath(status);

        check().isQuiet();
        assertThat(hosts).containsOnly("www.example.com:" + service.getAddress().getPort());
    }

    @Test
    void nothingListensOnThePort() throws IOException {
        // Bound, so that the port is nobody else's, and not listening.
        try (Socket closed = new Socket()) {
            closed.bind(anyPort);
            watch("{name: www.example.com, endpoint: 'tcp://www.example.com:" + closed.getLocalPort() + "'}");

            check().findsOnly("endpoint-failing", "www.example.com").critical().says("refuses the connection");
        }
    }

    @Test
    void aNameThatFailsIsADnsFaultAlone() {
        zone.remove("www");
        watchPath("503");

        check().findsOnly("record-missing", "www.example.com");
        assertThat(hosts).isEmpty();
    }

    private void watchPath(String path) {
        watch("{name: www.example.com, endpoint: 'http://www.example.com:"
                + service.getAddress().getPort() + "/" + path + "'}");
    }

    @Test
    void aPortThatSpeaksNoTlsFailsTheHandshake() throws IOException {
        try (ServerSocket plain = new ServerSocket(0, 5, anyPort.getAddress())) {
            Thread server = new Thread(() -> answerInPlainText(plain));
            server.start();
            watch("{name: www.example.com, endpoint: 'https://www.example.com:" + plain.getLocalPort() + "/'}");

            check().findsOnly("endpoint-failing", "www.example.com").critical().says("fails TLS");
        }
    }

    @Test
    void aServiceThatNeverRepliesTimesOut() throws IOException {
        try (ServerSocket unresponsive = new ServerSocket(0, 5, anyPort.getAddress())) {
            impatient();
            watch("{name: www.example.com, endpoint: 'http://www.example.com:" + unresponsive.getLocalPort() + "/'}");

            check().findsOnly("endpoint-failing", "www.example.com")
                    .critical()
                    .likely()
                    .says("times out", "127.0.0.1 is a private address, and public is outside");
        }
    }

    private static void answerInPlainText(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                client.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
                client.getInputStream().transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                // The client has hung up, or the story is over.
            }
        }
    }

    @Test
    void anAddressThatTheZoneHasGivenUpMayBeTheProblem() {
        vpcVantage("prod", PROD).lookUp("www.example.com", "A");
        // Any other address would make the cached loopback one look like a block list's.
        zone.a("www", "0.0.0.0");
        watch("{name: www.example.com, from: vpc, endpoint: 'http://www.example.com:"
                + service.getAddress().getPort() + "/503'}");

        check().findsOnly("endpoint-failing", "www.example.com")
                .likely()
                .says("an old address that the resolver has cached")
                .doesNotSay("DNS is not the problem");
    }
}
