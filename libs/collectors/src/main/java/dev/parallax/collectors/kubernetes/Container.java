package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.fact.Controller;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One container of a pod or of a pod template. */
record Container(String name, String image, Map<String, List<String>> flags, Controller.FlagSources flagSources) {
    private static final Pattern VERSION = Pattern.compile(":v?0\\.(\\d{1,3})\\.\\d+[^/]*$");

    static List<Container> allOf(JsonNode podSpec, String namespace) {
        return ObjectFields.items(podSpec.path("containers"))
                .map(container -> new Container(
                        container.path("name").asText(),
                        container.path("image").asText(),
                        ControllerFlags.of(container, namespace),
                        ControllerFlags.sources(container, namespace)))
                .toList();
    }

    static String accountOf(JsonNode podSpec) {
        return ObjectFields.text(podSpec.path("serviceAccountName"))
                .or(() -> ObjectFields.text(podSpec.path("serviceAccount")))
                .orElse("default");
    }

    /** The last part of the image's name, without tag or digest. */
    String program() {
        return image.substring(image.lastIndexOf('/') + 1).replaceFirst("[:@].*", "");
    }

    /** The 18 of v0.18.0, if the image is external-dns's own and its tag tells. */
    OptionalInt minorVersion() {
        Matcher version = VERSION.matcher(image);
        return program().equals("external-dns") && version.find()
                ? OptionalInt.of(Integer.parseInt(version.group(1)))
                : OptionalInt.empty();
    }

    List<String> values(String flag) {
        return flags.getOrDefault(flag, List.of()).stream()
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
