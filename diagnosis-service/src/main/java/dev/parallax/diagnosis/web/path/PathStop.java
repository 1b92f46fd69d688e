package dev.parallax.diagnosis.web.path;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One box of the drawing.
 *
 * @param name null if it is not known
 * @param facts what was seen of it, a short line each
 */
public record PathStop(PathStop.Part part, @Nullable String name, List<String> facts) {
    public enum Part {
        ROOT("Root"),
        REGISTRY("Registry"),
        PARENT("Parent zone"),
        ZONE("Public zone"),
        PRIVATE("Private zone"),
        CLUSTER("Cluster's records"),
        /** A controller's zone that may be public or private. */
        MANAGED("Managed zone"),
        CONTROLLER("Controller"),
        RESOLVER("Resolver"),
        VANTAGE("Vantage"),
        ENDPOINT("Endpoint");

        private final String title;

        Part(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        String inSentence() {
            return "the " + title.toLowerCase(Locale.ROOT);
        }
    }
}
