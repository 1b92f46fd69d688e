package dev.parallax.channels.slack;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of Block Kit that alerts use. Every text must come through {@link Mrkdwn}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Block(
        String type,
        @Nullable Text text,
        @Nullable List<Text> fields,
        @Nullable List<Text> elements) {
    static final int LONGEST_HEADER = 150;
    static final int LONGEST_SECTION = 3000;

    /**
     * A text object.
     *
     * @param verbatim keeps Slack from making mentions and links out of bare words
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Text(String type, String text, @Nullable Boolean verbatim) {}

    static Block header(String text) {
        return new Block("header", new Text("plain_text", text, null), null, null);
    }

    static Block section(String text) {
        return new Block("section", mrkdwn(text), null, null);
    }

    static Block columns(List<String> texts) {
        return new Block("section", null, texts.stream().map(Block::mrkdwn).toList(), null);
    }

    static Block context(String text) {
        return new Block("context", null, null, List.of(mrkdwn(text)));
    }

    private static Text mrkdwn(String text) {
        return new Text("mrkdwn", text, true);
    }
}
