package dev.parallax.diagnosis.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The cookie of a browser that signed in with a token: its end, signed with that token. So it does not reveal the
 * token, every replica accepts it, and it ends when the token is withdrawn.
 */
final class Session {
    static final String COOKIE = "parallax_session";
    static final Duration LIFE = Duration.ofHours(12);

    private Session() {}

    static String start(Token token, Instant now) {
        return value(token, now.plus(LIFE).getEpochSecond());
    }

    static Optional<Token> resume(String cookie, Tokens tokens, Instant now) {
        Long end = Longs.tryParse(cookie.substring(0, Math.max(0, cookie.indexOf('.'))));
        if (end == null || end <= now.getEpochSecond()) {
            return Optional.empty();
        }
        byte[] presented = cookie.getBytes(UTF_8);
        return tokens.find(token -> MessageDigest.isEqual(value(token, end).getBytes(UTF_8), presented));
    }

    private static String value(Token token, long end) {
        return end + "." + token.sign("session until " + end);
    }
}
