package dev.parallax.collectors.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.core.dns.Question;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Master;
import org.xbill.DNS.Message;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;

/** Builds a reply from lines as a zone file has them, with the root as origin. */
public record ReplyBuilder(Message message) {
    public static ReplyBuilder to(Message query) {
        var message = new Message(query.getHeader().getID());
        message.getHeader().setFlag(Flags.QR);
        message.addRecord(query.getQuestion(), Section.QUESTION);
        return new ReplyBuilder(message);
    }

    public static ReplyBuilder to(Question question) {
        return to(Queries.direct(question));
    }

    public String name() {
        return message.getQuestion().getName().toString(true);
    }

    public ReplyBuilder flag(int flag) {
        message.getHeader().setFlag(flag);
        return this;
    }

    public ReplyBuilder rcode(int rcode) {
        message.getHeader().setRcode(rcode);
        return this;
    }

    public ReplyBuilder withoutQuestion() {
        message.removeAllRecords(Section.QUESTION);
        return this;
    }

    /** An A record of the name that was asked. */
    public ReplyBuilder address(String address) {
        return answer(name() + " 60 A " + address);
    }

    public ReplyBuilder answer(String... lines) {
        return add(Section.ANSWER, lines);
    }

    public ReplyBuilder authority(String... lines) {
        return add(Section.AUTHORITY, lines);
    }

    public ReplyBuilder additional(String... lines) {
        return add(Section.ADDITIONAL, lines);
    }

    /** As the client would have it, after the wire. */
    public Response received() {
        try {
            return new Response.Received(new Message(message.toWire()), 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ReplyBuilder add(int section, String... lines) {
        for (String line : lines) {
            message.addRecord(record(line), section);
        }
        return this;
    }

    public static Record record(String line) {
        try (var file = new Master(new ByteArrayInputStream(line.getBytes(UTF_8)), org.xbill.DNS.Name.root)) {
            return file.nextRecord();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
