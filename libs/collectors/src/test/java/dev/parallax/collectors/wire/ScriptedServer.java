package dev.parallax.collectors.wire;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.ServerAddress;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.xbill.DNS.Message;

/** A loopback DNS server that does exactly what a test tells it to, right or wrong. */
public final class ScriptedServer implements AutoCloseable {
    /** One query as it arrived over UDP. */
    public record Arrival(Message query, SocketAddress client, DatagramSocket socket) {
        public String name() {
            return query.getQuestion().getName().toString(true);
        }

        public void send(ReplyBuilder reply) {
            send(reply.message().toWire());
        }

        public void send(byte[] datagram) {
            try {
                socket.send(new DatagramPacket(datagram, datagram.length, client));
            } catch (IOException e) {
                failUnless(socket.isClosed(), e);
            }
        }

        public ReplyBuilder reply() {
            return ReplyBuilder.to(query);
        }
    }

    private final ServerSocket tcp;
    private final DatagramSocket udp;
    private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    private volatile Consumer<Arrival> udpScript = arrival -> {};
    private volatile Function<Message, Optional<byte[]>> tcpScript = query -> Optional.empty();

    /** Gives no reply until it is given a script. */
    public ScriptedServer() {
        Sockets sockets = Sockets.onOnePort();
        tcp = sockets.tcp();
        udp = sockets.udp();
        daemon(this::serveUdp);
        daemon(this::serveTcp);
    }

    private record Sockets(ServerSocket tcp, DatagramSocket udp) {
        static Sockets onOnePort() {
            InetAddress loopback = InetAddresses.forString("127.0.0.1");
            try {
                while (true) {
                    var tcp = new ServerSocket(0, 10, loopback);
                    try {
                        var udp = new DatagramSocket(tcp.getLocalPort(), loopback);
                        udp.setReceiveBufferSize(1 << 22);
                        return new Sockets(tcp, udp);
                    } catch (BindException takenForUdp) {
                        tcp.close();
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public void onUdp(Consumer<Arrival> script) {
        udpScript = script;
    }

    public void answers(UnaryOperator<ReplyBuilder> script) {
        onUdp(arrival -> arrival.send(script.apply(arrival.reply())));
    }

    /** Where the script gives nothing, the connection is closed unanswered. */
    public void onTcp(Function<Message, Optional<byte[]>> script) {
        tcpScript = script;
    }

    public void refuseTcp() throws IOException {
        tcp.close();
    }

    public ServerAddress address() {
        return new ServerAddress(udp.getLocalAddress(), udp.getLocalPort());
    }

    public List<Arrival> arrivals() {
        return List.copyOf(arrivals);
    }

    public List<String> namesAsked() {
        return arrivals.stream().map(Arrival::name).toList();
    }

    private void serveUdp() {
        byte[] buffer = new byte[Message.MAXLENGTH];
        try {
            while (true) {
                var packet = new DatagramPacket(buffer, buffer.length);
                udp.receive(packet);
                var arrival = new Arrival(
                        new Message(Arrays.copyOf(buffer, packet.getLength())), packet.getSocketAddress(), udp);
                arrivals.add(arrival);
                udpScript.accept(arrival);
            }
        } catch (IOException e) {
            failUnless(udp.isClosed(), e);
        }
    }

    private void serveTcp() {
        while (!tcp.isClosed()) {
            try (Socket connection = tcp.accept()) {
                var in = new DataInputStream(connection.getInputStream());
                Optional<byte[]> reply = tcpScript.apply(new Message(in.readNBytes(in.readUnsignedShort())));
                if (reply.isPresent()) {
                    var out = new DataOutputStream(connection.getOutputStream());
                    out.writeShort(reply.get().length);
                    out.write(reply.get());
                }
            } catch (IOException e) {
                failUnless(tcp.isClosed(), e);
            }
        }
    }

    private static void failUnless(boolean closed, IOException e) {
        if (!closed) {
            throw new UncheckedIOException(e);
        }
    }

    private static void daemon(Runnable loop) {
        var thread = new Thread(loop, "scripted-server");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        udp.close();
        tcp.close();
    }
}
