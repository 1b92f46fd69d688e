package dev.parallax.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads docker-compose.yml as Compose does, with a directory for each volume. */
final class Compose {
    private static final Pattern INNERMOST_VARIABLE = Pattern.compile("\\$\\{(\\w+):-([^${}]*)}");

    private final JsonNode services = Sources.yaml("docker-compose.yml").path("services");
    private final Path volumes;
    private final Map<String, String> shell;

    /** @param shell the variables of whoever runs Compose */
    Compose(Path volumes, Map<String, String> shell) throws IOException {
        this.volumes = volumes;
        this.shell = shell;
    }

    Path volume(String name) throws IOException {
        return Files.createDirectories(volumes.resolve(name));
    }

    /** Runs the service that makes the secrets. */
    void generateSecrets() throws IOException, InterruptedException {
        String token = volume("token") + "/";
        List<String> command = Sources.texts(services.at("/password/entrypoint")).stream()
                .map(word -> word.replace("$$", "$").replace("/token/", token))
                .toList();
        Process process = new ProcessBuilder(command)
                .directory(volume("password").toFile())
                .start();
        assertThat(process.waitFor()).isZero();
    }

    Program service(String name) throws IOException {
        JsonNode service = services.required(name);
        Map<String, String> variables = new HashMap<>();
        service.path("environment").forEachEntry((variable, value) -> {
            if (!value.isNull()) {
                variables.put(variable, interpolate(value.asText()));
            } else if (shell.containsKey(variable)) {
                variables.put(variable, shell.get(variable));
            }
        });
        Program program =
                Program.ofImage(service.at("/build/args/SERVICE").asText()).with(variables);
        for (JsonNode mount : service.path("volumes")) {
            if (mount.isTextual()) {
                List<String> parts = Splitter.on(':').splitToList(mount.asText());
                program = program.mounting(parts.get(1), volume(parts.get(0)));
            } else {
                program = program.mounting(
                        mount.path("target").asText(),
                        Path.of(interpolate(mount.path("source").asText())));
            }
        }
        return program;
    }

    private String interpolate(String text) {
        String filled = INNERMOST_VARIABLE
                .matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(shell.getOrDefault(use.group(1), use.group(2))));
        return filled.equals(text) ? text : interpolate(filled);
    }
}
