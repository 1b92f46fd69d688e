package dev.parallax.core.config;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in <code>${NAME}</code> from the environment. */
record Variables(Map<String, String> environment) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_][A-Za-z0-9_]*)})?");

    /** A variable that is unset or empty. */
    static final class Unset extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        Unset(String name, String state) {
            super("the environment variable " + name + " is " + state + "; set it, or write the value here");
        }
    }

    String expand(String text) {
        if (!text.contains("${")) {
            return text;
        }
        return REFERENCE.matcher(text).replaceAll(match -> {
            String replacement = match.group().startsWith("$$") ? "${" : value(match.group(1));
            return Matcher.quoteReplacement(replacement);
        });
    }

    private String value(@Nullable String name) {
        if (name == null) {
            throw new IllegalArgumentException(
                    "write a variable as ${NAME}, with letters, digits and underscores; write $${ for a plain ${");
        }
        String value = environment.get(name);
        if (value == null || value.isBlank()) {
            throw new Unset(name, value == null ? "not set" : "empty");
        }
        // A secret made from a file often ends in a line break.
        return value.strip();
    }
}
