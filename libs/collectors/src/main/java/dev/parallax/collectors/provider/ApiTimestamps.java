package dev.parallax.collectors.provider;

import com.google.common.base.Strings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the times in APIs' replies. */
public final class ApiTimestamps {
    /** RFC 3339, and what registries send instead: an offset without its colon, no offset, or a bare date. */
    private static final List<Function<String, Instant>> FORMS = List.of(
            text -> OffsetDateTime.parse(text.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"))
                    .toInstant(),
            text -> LocalDateTime.parse(text).toInstant(ZoneOffset.UTC),
            text -> LocalDate.parse(text)
                    .plusDays(1)
                    .atStartOfDay()
                    .minusSeconds(1)
                    .toInstant(ZoneOffset.UTC));

    private ApiTimestamps() {}

    /** Empty if it is in no known form, since a time that is not known proves nothing. */
    public static Optional<Instant> parse(@Nullable String text) {
        return FORMS.stream()
                .flatMap(form -> attempt(form, Strings.nullToEmpty(text).strip()))
                .findFirst();
    }

    private static Stream<Instant> attempt(Function<String, Instant> form, String text) {
        try {
            return Stream.of(form.apply(text));
        } catch (DateTimeParseException e) {
            return Stream.empty();
        }
    }
}
