package dev.parallax.e2e.benchmark;

import com.google.common.net.InetAddresses;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.xbill.DNS.Header;
import org.xbill.DNS.Type;

/** A UDP relay in front of NSD, which cannot vary an answer. It gives each address in 198.18.0.0/16 a new lower half. */
final class Rotator implements AutoCloseable {
    static final String ROTATING = "198.18.";

    private static final short UPPER_HALF = (short) (198 << 8 | 18);
    private static final int IDS = 1 << 16;
    /** From a first answer's start to its data, with its name compressed. */
    private static final int ANSWER_HEAD = 12;

    private final DatagramChannel channel = DatagramChannel.open();
    private final SocketAddress server;
    private final SocketAddress[] clients = new SocketAddress[IDS];
    private final short[] clientIds = new short[IDS];
    private final AtomicLong rotated = new AtomicLong();

    Rotator(Nsd nsd) throws IOException {
        server = loopback(nsd.port);
        channel.setOption(StandardSocketOptions.SO_RCVBUF, 1 << 22).bind(loopback(0));
        var thread = new Thread(this::relay, "rotator");
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return channel.socket().getLocalPort();
    }

    /** How many answers it has changed. */
    long rotated() {
        return rotated.get();
    }

    private void relay() {
        ByteBuffer message = ByteBuffer.allocateDirect(4096);
        int nextId = 0;
        try {
            while (true) {
                SocketAddress source = channel.receive(message.clear());
                message.flip();
                if (source.equals(server)) {
                    int id = Short.toUnsignedInt(message.getShort(0));
                    rotate(message);
                    channel.send(message.putShort(0, clientIds[id]), clients[id]);
                } else {
                    nextId = (nextId + 1) % IDS;
                    clients[nextId] = source;
                    clientIds[nextId] = message.getShort(0);
                    channel.send(message.putShort(0, (short) nextId), server);
                }
            }
        } catch (ClosedChannelException closed) {
            // The benchmark is over.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rotate(ByteBuffer reply) {
        if (reply.getShort(6) != 1) {
            return;
        }
        int nameEnd = Header.LENGTH;
        while (reply.get(nameEnd) != 0) {
            nameEnd += reply.get(nameEnd) + 1;
        }
        int address = nameEnd + 5 + ANSWER_HEAD;
        if (reply.getShort(nameEnd + 1) == Type.A && reply.getShort(address) == UPPER_HALF) {
            reply.putShort(address + 2, (short) rotated.incrementAndGet());
        }
    }

    private static SocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddresses.forString(Ports.LOOPBACK), port);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
