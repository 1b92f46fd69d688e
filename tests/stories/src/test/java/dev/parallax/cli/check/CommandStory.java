package dev.parallax.cli.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.parallax.cli.Parallax;
import dev.parallax.stories.causes.Story;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** A story told through the command line, always with the world's configuration, so that no query leaves it. */
abstract class CommandStory extends Story {
    record Run(int status, String out, String err) {
        JsonNode json() {
            try {
                return new ObjectMapper()
                        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readTree(out);
            } catch (JsonProcessingException e) {
                throw new AssertionError("not one JSON value: " + out + err, e);
            }
        }

        /** Each as name, type, vantage and status. */
        List<String> results() {
            return Lists.newArrayList(json().get("results")).stream()
                    .map(result -> Stream.of("name", "type", "vantage", "status")
                            .map(key -> result.get(key).asText())
                            .collect(joining(" ")))
                    .toList();
        }
    }

    Run run(String... arguments) {
        return parallax(Lists.asList("check", "--config=" + configurationFile(), arguments));
    }

    Run runForJson(String... arguments) {
        return run(Lists.asList("--format=json", arguments).toArray(String[]::new));
    }

    static Run parallax(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Parallax.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }
}
