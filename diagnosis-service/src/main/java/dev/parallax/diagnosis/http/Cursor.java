package dev.parallax.diagnosis.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A place in a list, in a form that needs no escaping and that clients do not take apart. */
public final class Cursor {
    /** Closes every position, so that a cursor that was cut short or made up is noticed. */
    private static final String END = "\n.";

    private Cursor() {}

    public static String encode(String position) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString((position + END).getBytes(UTF_8));
    }

    static String decode(String cursor) {
        String text = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        if (!text.endsWith(END)) {
            throw new IllegalArgumentException("not a cursor");
        }
        return text.substring(0, text.length() - END.length());
    }
}
