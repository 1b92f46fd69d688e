package dev.parallax.diagnosis.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.parallax.core.incident.Severity;
import dev.parallax.diagnosis.api.AcknowledgementRequest;
import dev.parallax.diagnosis.silence.SilenceRequest;
import jakarta.ws.rs.WebApplicationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonBodyReaderTest {
    @Test
    void oneValueStandsForAList() throws IOException {
        SilenceRequest request = read(
                "\uFEFF{\"match\": {\"severity\": \"Critical\", \"name\": [\"a\", \"b\"]}, \"until\": \"2030-01-01T00:00:00Z\", \"reason\": null}",
                SilenceRequest.class);

        assertThat(request.match().severity()).containsExactly(Severity.CRITICAL);
        assertThat(request.match().name()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                      | match is required
            null                                    | The body must be a JSON object, not null
            []                                      | The body must be a JSON object, not []
            {} {}                                   | The body must be one JSON object, with nothing after it
            {"match": {}                            | The body is not valid JSON at line 1, column 13: Unexpected end-of-input: expected close marker for Object
            {"match": {}, "match": {}}              | The body is not valid JSON at line 1, column 22: Duplicate field 'match'
            {"match": [[[[[[[[1]]]]]]]]}            | The body is nested more than 8 levels deep
            {"match": {"names": "a"}}               | 'names' is not a field of match; it takes cause, subject, scope, severity, name, vantage, labels, vantageLabels
            {"match": {"severity": ["info", "hi"]}} | match.severity[1] must be one of info, warning, critical, not "hi"
            {"match": {"name": [null]}}             | match.name[0] must be a string, not null
            {"match": {"labels": {"tier": 1}}}      | match.labels.tier must be a string, not 1
            {"match": {}}                           | until is required
            {"match": {}, "until": 1893456000}      | until must be an RFC 3339 time, such as 2030-01-31T08:00:00Z, not 1893456000
            """)
    void aRefusalNamesItsCause(String body, String detail) {
        assertThatExceptionOfType(WebApplicationException.class)
                .isThrownBy(() -> read(body, SilenceRequest.class))
                .withMessage(detail);
    }

    @Test
    void aRecordsOwnRefusalIsPassedOn() {
        assertThatExceptionOfType(WebApplicationException.class)
                .isThrownBy(() -> read("{\"by\": \"" + "x".repeat(201) + "\"}", AcknowledgementRequest.class))
                .withMessage("by is longer than 200 characters");
    }

    private static <T> T read(String body, Class<T> type) throws IOException {
        return JsonBodyReader.read(
                new ByteArrayInputStream(body.getBytes(UTF_8)), "application/json; charset=utf-8", type);
    }
}
