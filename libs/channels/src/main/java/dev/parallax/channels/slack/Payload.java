package dev.parallax.channels.slack;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A message's content, which is all that an incoming webhook takes.
 *
 * @param text shown in notifications
 */
record Payload(
        String text,
        boolean mrkdwn,
        @JsonProperty("unfurl_links") boolean unfurlLinks,
        List<Block> blocks) {
    Payload(String text, List<Block> blocks) {
        this(text, false, false, blocks);
    }
}
