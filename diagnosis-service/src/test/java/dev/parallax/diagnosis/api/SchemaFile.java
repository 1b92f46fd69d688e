package dev.parallax.diagnosis.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.json.Json;
import dev.parallax.localfleet.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A generated file in docs/schemas. */
record SchemaFile(String name) {
    /** Under {@code scripts/update-schemas}, it first makes it so. */
    void assertHolds(JsonNode truth) throws IOException {
        Path file = Installation.current().root().resolve("docs/schemas").resolve(name);
        if (Boolean.getBoolean("parallax.regenerate")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, Json.writePretty(truth) + "\n");
        }
        assertThat(Files.exists(file)
                        && Json.read(Files.readString(file), JsonNode.class).equals(truth))
                .withFailMessage(
                        "docs/schemas/%s is out of date. Run scripts/update-schemas, and commit the change.", name)
                .isTrue();
    }
}
