package dev.parallax.core.fact;

import dev.parallax.core.dns.Question;
import java.util.List;

/** What a zone's intended servers say about a name, asked directly because no delegation leads to them. */
public record DirectAnswer(Question question, List<ServerReply> replies) implements Fact {
    public static String key(Question question) {
        return "direct-answer " + question;
    }

    @Override
    public String key() {
        return key(question);
    }
}
