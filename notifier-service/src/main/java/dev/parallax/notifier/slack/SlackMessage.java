package dev.parallax.notifier.slack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.incident.Incident;
import dev.parallax.notifier.channel.Alert;
import dev.parallax.notifier.channel.PublicUrl;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Words and lays out one alert. The limits of its parts add up to less than Block Kit's. */
final class SlackMessage {
    private static final int NAMES_SHOWN = 5;
    private static final int ITEMS_SHOWN = 10;
    private static final int LONGEST_NAME = 300;
    private static final int LONGEST_SENTENCE = 1400;
    private static final int ROOM_FOR_THE_REST = 40;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Alert alert;
    private final Incident incident;
    private final @Nullable PublicUrl publicUrl;

    /**
     * What an incoming webhook takes.
     *
     * @param text shown in notifications
     */
    record Payload(
            String text,
            boolean mrkdwn,
            @JsonProperty("unfurl_links") boolean unfurlLinks,
            List<Block> blocks) {}

    SlackMessage(Alert alert, @Nullable PublicUrl publicUrl) {
        this.alert = alert;
        this.incident = alert.incident();
        this.publicUrl = publicUrl;
    }

    Payload payload() {
        boolean closed = alert.type() == IncidentEvent.Type.RESOLVED;
        String title = Mrkdwn.plain((closed ? closing() : urgency()) + ": " + incident.cause(), Block.LONGEST_HEADER);
        String gist = closed ? "Open for " + lasted() + "." : Mrkdwn.plain(incident.summary(), LONGEST_SENTENCE);

        List<Block> blocks = new ArrayList<>(List.of(Block.header(title)));
        blocks.addAll(closed ? ending() : diagnosis());
        blocks.add(Block.context(footer()));
        return new Payload(
                title + " · " + Mrkdwn.plain(incident.subject(), LONGEST_NAME) + " · " + gist, false, false, blocks);
    }

    private String urgency() {
        String word = incident.severity().word();
        String mark = switch (incident.severity()) {
            case CRITICAL -> "🔴 ";
            case WARNING -> "🟠 ";
            case INFO -> "🔵 ";
        };
        return mark
                + (alert.type() == IncidentEvent.Type.UPDATED
                        ? "Now " + word
                        : Ascii.toUpperCase(word.charAt(0)) + word.substring(1));
    }

    private String closing() {
        Incident.Resolution resolution = incident.resolution();
        if (resolution == null) {
            return "⚪ Closed";
        }
        return switch (resolution) {
            case RECOVERED -> "🟢 Resolved";
            case REMOVED -> "⚪ No longer watched";
            case SUPERSEDED -> "⚪ Superseded";
        };
    }

    private List<Block> diagnosis() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(Block.section(subject() + "\n" + Mrkdwn.prose(incident.summary(), LONGEST_SENTENCE)));
        if (incident.cachesClearBy() != null) {
            blocks.add(Block.section("The cause is repaired. Caches clear by " + time(incident.cachesClearBy()) + "."));
        }
        reach().ifPresent(blocks::add);
        bullets("Evidence", incident.evidence()).ifPresent(blocks::add);
        bullets("Fix", incident.fix()).ifPresent(blocks::add);
        return blocks;
    }

    private List<Block> ending() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(Block.section(subject() + "\n" + outcome()));
        if (!incident.summary().isBlank()) {
            blocks.add(Block.section("*The alert said*\n" + Mrkdwn.prose(incident.summary(), LONGEST_SENTENCE)));
        }
        reach().ifPresent(blocks::add);
        return blocks;
    }

    private String outcome() {
        String closed = "Closed after " + lasted();
        Incident.Resolution resolution = incident.resolution();
        if (resolution == null) {
            return closed + ".";
        }
        UUID successor = incident.supersededBy();
        return switch (resolution) {
            case RECOVERED -> "Recovered after " + lasted() + ".";
            case REMOVED -> closed + ", because its names are no longer watched. The fault may still be there.";
            case SUPERSEDED ->
                closed + ", because better evidence shows another cause. The fault goes on"
                        + (successor == null ? "." : " as " + link(successor) + ".");
        };
    }

    private String subject() {
        String scope = incident.scope();
        return Mrkdwn.code(incident.subject(), LONGEST_NAME)
                + (scope == null ? "" : " in " + Mrkdwn.code(scope, LONGEST_NAME));
    }

    private Optional<Block> reach() {
        List<String> columns = new ArrayList<>();
        if (!incident.names().isEmpty()) {
            List<String> names = incident.names().stream().map(Name::text).toList();
            columns.add(column("name", names, Math.max(incident.nameCount(), names.size())));
        }
        if (!incident.vantages().isEmpty()) {
            columns.add(
                    column("vantage", incident.vantages(), incident.vantages().size()));
        }
        return columns.isEmpty() ? Optional.empty() : Optional.of(Block.columns(columns));
    }

    private static String column(String noun, List<String> items, int count) {
        int shown = Math.min(items.size(), NAMES_SHOWN);
        return "*" + count + " " + noun + (count == 1 ? "" : "s") + "*\n"
                + items.stream()
                        .limit(shown)
                        .map(item -> Mrkdwn.code(item, LONGEST_NAME))
                        .collect(joining("\n"))
                + rest(count - shown);
    }

    private static Optional<Block> bullets(String heading, List<String> items) {
        if (items.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder("*" + heading + "*");
        int shown = 0;
        for (; shown < Math.min(items.size(), ITEMS_SHOWN); shown++) {
            String line = "\n• " + Mrkdwn.prose(items.get(shown), LONGEST_SENTENCE);
            if (text.length() + line.length() > Block.LONGEST_SECTION - ROOM_FOR_THE_REST) {
                break;
            }
            text.append(line);
        }
        return Optional.of(Block.section(text + rest(items.size() - shown)));
    }

    private static String rest(int count) {
        return count == 0 ? "" : "\nand " + count + " more";
    }

    private String footer() {
        return String.join(
                " · ",
                link(incident.id()),
                "cause " + incident.confidence().word(),
                "opened " + time(incident.openedAt()),
                Mrkdwn.code(incident.runbook(), LONGEST_NAME));
    }

    private String link(UUID id) {
        return publicUrl == null
                ? "incident " + id
                : "<" + Mrkdwn.escape(publicUrl.incident(id)) + "|incident " + id + ">";
    }

    /** Slack shows it in the reader's time zone. */
    private static String time(Instant instant) {
        return "<!date^" + instant.getEpochSecond() + "^{date_short_pretty} {time_secs}|" + TIME.format(instant) + ">";
    }

    private String lasted() {
        Instant end = Objects.requireNonNullElse(incident.resolvedAt(), alert.timestamp());
        Duration span = Comparators.max(Duration.ZERO, Duration.between(incident.openedAt(), end));
        if (span.toDays() > 0) {
            return span.toDays() + " d " + span.toHoursPart() + " h";
        }
        if (span.toHours() > 0) {
            return span.toHours() + " h " + span.toMinutesPart() + " min";
        }
        return (span.toMinutes() > 0 ? span.toMinutes() + " min " : "") + span.toSecondsPart() + " s";
    }
}
