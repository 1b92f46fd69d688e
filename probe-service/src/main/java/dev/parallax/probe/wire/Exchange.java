package dev.parallax.probe.wire;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;

/** One query on its way over UDP. */
final class Exchange {
    final Server server;
    final Message query;
    final Patience patience;
    final CompletableFuture<Response> response = new CompletableFuture<>();
    int sent;
    long startedAt;

    Exchange(Server server, Message query, Patience patience) {
        this.server = server;
        this.query = query;
        this.patience = patience;
    }

    long millisAt(long now) {
        return TimeUnit.NANOSECONDS.toMillis(now - startedAt);
    }

    /** RFC 5452, section 9.1. A server that turns a query away may leave the question out of its reply. */
    static boolean answers(Message reply, Message query) {
        if (!reply.getHeader().getFlag(Flags.QR)
                || reply.getHeader().getOpcode() != query.getHeader().getOpcode()
                || reply.getHeader().getID() != query.getHeader().getID()) {
            return false;
        }
        Record echoed = reply.getQuestion();
        if (echoed == null) {
            return reply.getHeader().getFlag(Flags.TC)
                    || (reply.getRcode() != Rcode.NOERROR && reply.getRcode() != Rcode.NXDOMAIN);
        }
        Record asked = query.getQuestion();
        return echoed.getName().equals(asked.getName())
                && echoed.getType() == asked.getType()
                && echoed.getDClass() == asked.getDClass();
    }
}
