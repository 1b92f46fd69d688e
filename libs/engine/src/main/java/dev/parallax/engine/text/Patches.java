package dev.parallax.engine.text;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Map;

/** Patches for kubectl, as JSON in which any text stays a value. */
public final class Patches {
    private Patches() {}

    /** A JSON patch that appends to a list. */
    public static String append(String listPath, Object value) {
        var patch = JsonNodeFactory.instance.arrayNode();
        patch.addObject().put("op", "add").put("path", listPath + "/-").putPOJO("value", value);
        return Commands.json(patch);
    }

    /** A merge patch that sets one field. */
    public static String set(String section, String key, Object value) {
        return Commands.json(Map.of(section, Map.of(key, value)));
    }
}
