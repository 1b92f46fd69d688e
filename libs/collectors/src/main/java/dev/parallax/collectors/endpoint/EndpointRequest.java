package dev.parallax.collectors.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.parallax.core.fact.EndpointVisit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * One request to an endpoint at a given address. The JDK's HTTP clients would look the name up themselves, through
 * another resolver than the vantage's, and only the status line is of interest.
 */
record EndpointRequest(URI endpoint, String address, Duration timeout) {
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/\\d\\.\\d (\\d{3})");
    private static final int DRAIN_MILLIS = 100;
    private static final int DRAINED_BYTES = 64 * 1024;
    private static final int STATUS_LINE_START = "HTTP/1.1 200".length();

    EndpointVisit.Attempt attempt() {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            // Each read has a timeout too, but a server that trickles bytes would never run into one.
            AtomicBoolean cutOff = new AtomicBoolean();
            var unused = CompletableFuture.runAsync(
                    () -> {
                        // First, since the reader wakes before closing returns.
                        cutOff.set(true);
                        close(socket);
                    },
                    CompletableFuture.delayedExecutor(2 * timeout.toMillis(), TimeUnit.MILLISECONDS, Runnable::run));
            try {
                socket.connect(
                        new InetSocketAddress(InetAddresses.forString(address), port()), (int) timeout.toMillis());
                socket.setSoTimeout((int) timeout.toMillis());
                return scheme().equals("tcp")
                        ? result(true, "accepts the connection")
                        : request(scheme().equals("https") ? secured(socket) : socket);
            } catch (IOException e) {
                return result(false, cutOff.get() ? "times out" : problem(e));
            }
        } catch (IOException e) {
            return result(false, problem(e));
        }
    }

    private String scheme() {
        return endpoint.getScheme().toLowerCase(Locale.ROOT);
    }

    private HostAndPort authority() {
        // URI.getHost() gives up on names with an underscore.
        return HostAndPort.fromString(endpoint.getRawAuthority().replaceFirst(".*@", ""));
    }

    private int port() {
        return authority().getPortOrDefault(scheme().equals("https") ? 443 : 80);
    }

    private Socket secured(Socket plain) throws IOException {
        SSLSocket socket = (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, authority().getHost(), port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    private EndpointVisit.Attempt request(Socket socket) throws IOException {
        URI ascii = URI.create(endpoint.toASCIIString());
        String path = (ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath())
                + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery());
        socket.getOutputStream()
                .write(("GET " + path + " HTTP/1.1\r\nHost: " + authority()
                                + "\r\nUser-Agent: Parallax\r\nAccept: */*\r\nConnection: close\r\n\r\n")
                        .getBytes(UTF_8));
        Matcher line = STATUS_LINE.matcher(
                new String(socket.getInputStream().readNBytes(STATUS_LINE_START), StandardCharsets.ISO_8859_1));
        if (!line.matches()) {
            return result(false, "gives no HTTP reply");
        }
        int status = Integer.parseInt(line.group(1));
        drain(socket);
        return result(status != 404 && status < 500, "answers HTTP " + status);
    }

    /** Hanging up in the middle of a reply would fill the service's log with broken pipes. */
    private static void drain(Socket socket) {
        try {
            socket.setSoTimeout(DRAIN_MILLIS);
            socket.getInputStream().readNBytes(DRAINED_BYTES);
        } catch (IOException e) {
            // The status is known, and the rest was not wanted.
        }
    }

    private static String problem(IOException e) {
        if (e instanceof SocketTimeoutException) {
            return "times out";
        }
        String reason = Ascii.truncate(String.valueOf(Throwables.getRootCause(e).getMessage()), 200, "...");
        if (e instanceof SSLException) {
            return "fails TLS (" + reason + ")";
        }
        return e instanceof ConnectException && reason.contains("refused")
                ? "refuses the connection (connection refused)"
                : "cannot be reached (" + reason + ")";
    }

    private EndpointVisit.Attempt result(boolean works, String result) {
        return new EndpointVisit.Attempt(address, works, result);
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
