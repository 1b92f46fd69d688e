package dev.parallax.core.fact;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import java.util.List;

/**
 * What a zone's intended servers say about a name, asked directly because no delegation leads to them.
 *
 * @param hosts the servers that were to be asked; none if the servers could not be looked up, or from a probe of 0.1.0
 */
public record DirectAnswer(Question question, List<ServerReply> replies, List<Host> hosts) implements Fact {
    /** A server with the addresses that were found for it. */
    public record Host(Name name, List<String> addresses) {}

    public DirectAnswer(Question question, List<ServerReply> replies) {
        this(question, replies, List.of());
    }

    public static String key(Question question) {
        return "direct-answer " + question;
    }

    @Override
    public String key() {
        return key(question);
    }
}
