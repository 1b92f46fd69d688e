package dev.parallax.core.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Decodes UTF-8, or the UTF-16 that a byte order mark announces. */
public final class Unicode {
    private Unicode() {}

    /** Bytes that are not text become U+FFFD, so that a comment in a legacy encoding does no harm. */
    public static String decode(byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(new ByteArrayInputStream(bytes))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return new String(in.readAllBytes(), Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
