package dev.parallax.notifier.channel;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.UUID;

/** Where people reach the diagnosis service. */
public record PublicUrl(String base) {
    private static final int LONGEST = 500;

    /** Throws an {@link IllegalArgumentException} with a remedy for text that cannot start a link. */
    public static PublicUrl parse(String text) {
        String remedy = "PARALLAX_PUBLIC_URL must be the diagnosis service's http or https address, such as"
                + " https://parallax.example.com, without a password or query and within " + LONGEST + " characters";
        try {
            URI url = new URI(text.strip());
            String ascii = url.toASCIIString();
            if (!ascii.matches("(?i)https?://[^/?#@]+(/[^?#]*)?") || ascii.length() > LONGEST) {
                throw new IllegalArgumentException(remedy);
            }
            return new PublicUrl(CharMatcher.is('/').trimTrailingFrom(ascii));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(remedy, e);
        }
    }

    public String incident(UUID id) {
        return base + "/api/v1/incidents/" + id;
    }
}
