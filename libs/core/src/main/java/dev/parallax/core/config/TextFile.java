package dev.parallax.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending. */
final class TextFile {
    private static final int MEBIBYTE = 1 << 20;

    private TextFile() {}

    /** Bytes that are not text become U+FFFD, so that a comment in a legacy encoding does no harm. */
    static String read(Path file, int mostMebibytes) {
        if (Files.isDirectory(file)) {
            throw new ConfigurationException(file + ": is a directory; give the path of a file");
        }
        // A pipe has no size to ask for.
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(mostMebibytes * MEBIBYTE + 1);
            if (bytes.length > mostMebibytes * MEBIBYTE) {
                throw new ConfigurationException(file + ": is larger than the limit of " + mostMebibytes + " MiB");
            }
            String text = new String(bytes, encoding(bytes));
            if (text.indexOf('\0') >= 0) {
                throw new ConfigurationException(file + ": is not a text file; save it as plain text in UTF-8");
            }
            return (text.startsWith("\ufeff") ? text.substring(1) : text)
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } catch (NoSuchFileException e) {
            throw new ConfigurationException(file + ": no such file");
        } catch (AccessDeniedException e) {
            throw new ConfigurationException(file + ": permission denied");
        } catch (IOException e) {
            throw new ConfigurationException(file + ": cannot be read: " + e.getMessage());
        }
    }

    private static Charset encoding(byte[] bytes) {
        int start = bytes.length < 2
                ? 0x2020
                : Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort());
        if (start == 0xfffe || (start & 0xff) == 0) {
            return StandardCharsets.UTF_16LE;
        }
        return start == 0xfeff || start <= 0xff ? StandardCharsets.UTF_16BE : UTF_8;
    }
}
