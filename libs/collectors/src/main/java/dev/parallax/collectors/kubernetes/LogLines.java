package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.parallax.core.json.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the errors out of a log of external-dns, dns-controller or CoreDNS, and makes them safe to pass on. */
final class LogLines {
    private static final int MOST_LINES = 5;
    private static final int LONGEST_LINE = 700;
    private static final int LONGEST_READ = 4000;
    private static final Pattern ERROR = Pattern.compile(
            "\\blevel=(error|fatal|panic)\\b|\"level\": ?\"(error|fatal|panic)\"|^[EF]\\d{4} |^W\\d{4} .*([Ee]rror|forbidden)"
                    + "|\\[(ERROR|FATAL)]|^panic: |^plugin/\\w+: |Error during parsing|^Listen: ");
    private static final Pattern SUCCESS = Pattern.compile(
            "All records are already up to date|successfully updated|Applying DNS changeset|Change zone: |Changing record\\.|Updating \\w+ record");
    /** Ends a round in which another zone may have succeeded after the one that failed. */
    private static final String PARTLY_FAILED = "failed to submit all changes";

    private static final Pattern KLOG_HEADER = Pattern.compile("^[EFW]\\d{4} [\\d:.]+ +\\d+ \\S+] ");
    private static final Pattern LOGFMT =
            Pattern.compile("^(?:time=\\S+ )?level=\\w+ msg=\"((?:[^\"\\\\]++|\\\\.)*+)\"?");
    private static final String SECRET_NAME =
            "(?:token|secret|password|passwd|signature|credential|(?:api|access|auth|secret|private|account)[-_]?key)";
    private static final List<Pattern> SECRETS = Stream.of(
                    "(://)[^/\\s@]++(?=@)",
                    "(?i)(\\b(?:bearer|basic) )[\\w.~+/=-]{8,}+",
                    "()\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
                    "()\\beyJ[\\w-]++\\.[\\w.-]++",
                    "(?i)((?:" + SECRET_NAME + "|\\bkey|\\bsig)=[\"']?)[^\\s\"'&,;]++",
                    "(?i)(" + SECRET_NAME + "[\"']?: ?[\"'])[^\"']++",
                    // After a bare colon there is mostly prose, as in "ExpiredToken: The security token has expired".
                    "(?i)(" + SECRET_NAME + ":? )(?=[\\w.+/=-]*\\d)[\\w.+/=-]{12,}+")
            .map(Pattern::compile)
            .toList();

    private LogLines() {}

    /** The latest distinct errors that no success has followed, without their times. */
    static List<String> errors(String log) {
        Set<String> errors = new LinkedHashSet<>();
        Set<String> beforeSuccess = new LinkedHashSet<>();
        log.lines().map(line -> Ascii.truncate(line, LONGEST_READ, "")).forEach(line -> {
            if (ERROR.matcher(line).find()) {
                if (line.contains(PARTLY_FAILED)) {
                    errors.addAll(beforeSuccess);
                }
                beforeSuccess.clear();
                String message = safe(message(line));
                errors.remove(message);
                errors.add(message);
            } else if (SUCCESS.matcher(line).find()) {
                beforeSuccess.addAll(errors);
                errors.clear();
            }
        });
        return errors.stream().skip(Math.max(0, errors.size() - MOST_LINES)).toList();
    }

    /** One bounded line without credentials. */
    static String safe(String text) {
        String line = CharMatcher.javaIsoControl()
                .or(CharMatcher.whitespace())
                .trimAndCollapseFrom(Ascii.truncate(text, LONGEST_READ, ""), ' ');
        return Ascii.truncate(redacted(line), LONGEST_LINE, "...");
    }

    static String redacted(String text) {
        String redacted = text;
        for (Pattern secret : SECRETS) {
            redacted = secret.matcher(redacted).replaceAll("$1[redacted]");
        }
        return redacted;
    }

    private static String message(String line) {
        Matcher logfmt = LOGFMT.matcher(line);
        if (logfmt.find()) {
            return (logfmt.group(1) + line.substring(logfmt.end()))
                    .replace("\\\"", "\"")
                    .replace("\\n", " ")
                    .replace("\\t", " ");
        }
        if (line.startsWith("{")) {
            try {
                JsonNode entry = Json.read(line, JsonNode.class);
                return entry.path("msg").asText(line) + " "
                        + entry.path("error").asText("");
            } catch (IllegalArgumentException cutShort) {
                return line;
            }
        }
        return KLOG_HEADER.matcher(line).replaceFirst("");
    }
}
