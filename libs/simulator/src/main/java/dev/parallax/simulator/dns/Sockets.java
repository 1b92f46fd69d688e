package dev.parallax.simulator.dns;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Message;

/** A world's loopback ports, each for UDP and TCP. A port without a server gives no reply. */
final class Sockets implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    private static final System.Logger LOG = System.getLogger(Sockets.class.getName());
    private static final int BIND_ATTEMPTS = 50;
    private static final int IDLE_MILLIS = 5000;

    private final ThreadFactory threads = new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("dns-world-%d")
            .build();
    private final ExecutorService workers = Executors.newCachedThreadPool(threads);
    private final Map<Integer, DnsServer> servers = new ConcurrentHashMap<>();
    private final Queue<Closeable> channels = new ConcurrentLinkedQueue<>();
    private final Selector selector;

    Sockets() {
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        workers.execute(this::run);
    }

    int open() {
        InetAddress loopback = InetAddresses.forString(LOOPBACK);
        try {
            for (int attempt = 1; ; attempt++) {
                ServerSocketChannel tcp = ServerSocketChannel.open().bind(new InetSocketAddress(loopback, 0));
                int port = tcp.socket().getLocalPort();
                DatagramChannel udp = DatagramChannel.open();
                try {
                    udp.bind(new InetSocketAddress(loopback, port));
                } catch (BindException e) {
                    // A port that is free for TCP may be taken for UDP.
                    udp.close();
                    tcp.close();
                    if (attempt == BIND_ATTEMPTS) {
                        throw e;
                    }
                    continue;
                }
                channels.add(udp);
                channels.add(tcp);
                udp.configureBlocking(false).register(selector, SelectionKey.OP_READ, port);
                tcp.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, port);
                selector.wakeup();
                return port;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen on " + LOOPBACK, e);
        }
    }

    void assign(int port, DnsServer server) {
        servers.put(port, server);
    }

    private void run() {
        ByteBuffer buffer = ByteBuffer.allocate(Message.MAXLENGTH);
        try {
            while (selector.isOpen()) {
                selector.select(key -> ready(key, buffer));
            }
        } catch (IOException | ClosedSelectorException | RejectedExecutionException e) {
            LOG.log(System.Logger.Level.DEBUG, "The world has stopped listening", e);
        }
    }

    private void ready(SelectionKey key, ByteBuffer buffer) {
        DnsServer server = servers.get((Integer) key.attachment());
        try {
            if (key.channel() instanceof DatagramChannel udp) {
                SocketAddress client = udp.receive(buffer.clear());
                if (client != null && server != null) {
                    byte[] query = new byte[buffer.flip().remaining()];
                    buffer.get(query);
                    server.respond(query, Query.Transport.UDP)
                            .ifPresent(reply -> after(server.delay(), () -> send(udp, client, reply)));
                }
            } else {
                SocketChannel connection = ((ServerSocketChannel) key.channel()).accept();
                if (connection != null) {
                    workers.execute(() -> converse(connection.socket(), server));
                }
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "A query could not be read", e);
        }
    }

    private void after(Duration delay, Runnable action) {
        if (delay.isZero()) {
            action.run();
        } else {
            CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(action);
        }
    }

    private static void send(DatagramChannel udp, SocketAddress client, byte[] reply) {
        try {
            udp.send(ByteBuffer.wrap(reply), client);
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "A reply could not be sent", e);
        }
    }

    private static void converse(Socket connection, @Nullable DnsServer server) {
        try (connection) {
            connection.setSoTimeout(IDLE_MILLIS);
            DataInputStream in = new DataInputStream(connection.getInputStream());
            while (server != null) {
                byte[] reply = server.respond(in.readNBytes(in.readUnsignedShort()), Query.Transport.TCP)
                        .orElse(null);
                if (reply == null) {
                    return;
                }
                Thread.sleep(server.delay().toMillis());
                connection
                        .getOutputStream()
                        .write(ByteBuffer.allocate(Short.BYTES + reply.length)
                                .putShort((short) reply.length)
                                .put(reply)
                                .array());
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "A connection ended", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        try {
            selector.close();
            for (Closeable channel : channels) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            workers.shutdownNow();
        }
    }
}
