package dev.parallax.engine.clouds;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import java.util.Collection;
import java.util.List;

/** Commands that write a record, for the cloud that hosts the zone. */
public final class RecordCommands {
    private static final int TTL = 300;

    private RecordCommands() {}

    /** For a record set that the zone lacks. */
    public static String setRecord(HostedZone zone, Question record, Collection<?> values) {
        return write(zone, record, values, false);
    }

    /** For one that it has. */
    public static String replaceRecord(HostedZone zone, Question record, Collection<?> values) {
        return write(zone, record, values, true);
    }

    private static String write(HostedZone zone, Question record, Collection<?> values, boolean exists) {
        List<String> rdata = values.stream()
                .map(value -> rdata(record.type(), value.toString()))
                .toList();
        return Clouds.of(zone).writeRecord(zone, record, rdata, TTL, exists);
    }

    private static String rdata(RecordType type, String value) {
        return type != RecordType.TXT
                ? value
                : Splitter.fixedLength(255)
                        .splitToStream(value)
                        .map(part -> '"' + part.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .collect(joining(" "));
    }
}
