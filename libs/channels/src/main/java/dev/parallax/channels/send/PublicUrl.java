package dev.parallax.channels.send;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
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

    public String incidents() {
        return base + "/history";
    }

    /** Empty unless the text is the path of a page of the manual. */
    public Optional<String> runbook(String path) {
        return path.matches("docs/[a-z0-9/-]{1,100}\\.md") ? Optional.of(base + "/" + path) : Optional.empty();
    }

    public String incident(UUID id) {
        return base + "/incidents/" + id;
    }
}
