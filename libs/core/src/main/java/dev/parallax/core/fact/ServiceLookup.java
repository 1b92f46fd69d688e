package dev.parallax.core.fact;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the API says of the Service that a cluster name stands for.
 *
 * @param service null if there is none
 * @param elsewhere the other namespaces that have a Service of this name
 * @param failure why it could not be read; nothing else is known then
 */
public record ServiceLookup(
        String vantage,
        String namespace,
        String name,
        boolean namespaceExists,
        @Nullable Service service,
        List<String> elsewhere,
        @Nullable String failure)
        implements Fact {
    /** An existing Service, with the number of its endpoints. */
    public record Service(
            boolean headless, boolean publishesNotReady, int ready, int notReady, Map<String, String> selector) {}

    public static String key(String vantage, String namespace, String name) {
        return "service " + vantage + " " + namespace + "/" + name;
    }

    @Override
    public String key() {
        return key(vantage, namespace, name);
    }
}
