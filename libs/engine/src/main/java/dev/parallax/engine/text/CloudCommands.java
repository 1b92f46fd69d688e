package dev.parallax.engine.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Fixes as commands of the cloud that hosts the zone. */
public final class CloudCommands {
    private static final int TTL = 300;

    private CloudCommands() {}

    /** For a record set that the zone lacks. */
    public static String setRecord(HostedZone zone, Question record, Collection<?> values) {
        return write("create", zone, record, values);
    }

    /** For one that it has. */
    public static String replaceRecord(HostedZone zone, Question record, Collection<?> values) {
        return write("update", zone, record, values);
    }

    private static String write(String verb, HostedZone zone, Question record, Collection<?> values) {
        Stream<String> rdata = values.stream().map(value -> rdata(record.type(), value.toString()));
        return switch (zone.cloud()) {
            case ROUTE_53 -> AwsCommands.setRecord(zone, record, rdata.toList(), TTL);
            case CLOUD_DNS ->
                GcloudCommands.writeRecord(
                        verb,
                        zone,
                        record,
                        rdata.map(value -> absolute(record.type(), value)).toList(),
                        TTL);
        };
    }

    private static String rdata(RecordType type, String value) {
        return type != RecordType.TXT
                ? value
                : Splitter.fixedLength(255)
                        .splitToStream(value)
                        .map(part -> '"' + part.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .collect(joining(" "));
    }

    /** Cloud DNS refuses a name without its final dot. */
    private static String absolute(RecordType type, String rdata) {
        return switch (type) {
            case CNAME, NS, PTR, MX, SRV -> rdata.endsWith(".") ? rdata : rdata + ".";
            default -> rdata;
        };
    }

    public static String attach(HostedZone zone, String network) {
        return switch (zone.cloud()) {
            case ROUTE_53 -> AwsCommands.attach(zone, network);
            case CLOUD_DNS -> GcloudCommands.attach(zone, network);
        };
    }

    /** A step of a fix, for a domain that is registered with the zone's own cloud. */
    public static String setRegistrarServers(HostedZone zone, List<Name> servers) {
        return switch (zone.cloud()) {
            case ROUTE_53 ->
                "If the domain is registered with Route 53: " + AwsCommands.setRegistrarServers(zone.name(), servers);
            case CLOUD_DNS ->
                "If the domain is registered with Cloud Domains: " + GcloudCommands.setRegistrarServers(zone, servers);
        };
    }
}
