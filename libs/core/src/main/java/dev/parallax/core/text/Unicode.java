package dev.parallax.core.text;

import com.google.common.io.CharStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Decodes UTF-8, or the UTF-16 that a byte order mark announces. */
public final class Unicode {
    private Unicode() {}

    /** The text without its byte order mark. Throws an {@link IllegalArgumentException} for any other encoding. */
    public static String decode(byte[] bytes) {
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            return CharStreams.toString(reader);
        } catch (IOException e) {
            throw new IllegalArgumentException("the text has bytes that are not UTF-8; save it as UTF-8", e);
        }
    }
}
