package dev.parallax.diagnosis.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Fixes as commands of the cloud that hosts the zone. */
public final class CloudCommands {
    private static final int TTL = 300;

    private CloudCommands() {}

    /** Creates the record set, or replaces it. */
    public static String setRecord(HostedZone zone, Question record, Collection<?> values) {
        ObjectNode batch = JsonNodeFactory.instance.objectNode();
        var records = batch.putArray("Changes")
                .addObject()
                .put("Action", "UPSERT")
                .putObject("ResourceRecordSet")
                .put("Name", record.name().text())
                .put("Type", record.type().name())
                .put("TTL", TTL)
                .putArray("ResourceRecords");
        values.forEach(value -> records.addObject().put("Value", rdata(record.type(), value.toString())));
        return Commands.of(
                "aws",
                "route53",
                "change-resource-record-sets",
                "--hosted-zone-id",
                zone.id(),
                "--change-batch",
                batch.toString().replace("`", "\\u0060"));
    }

    private static String rdata(RecordType type, String value) {
        return type != RecordType.TXT
                ? value
                : Splitter.fixedLength(255)
                        .splitToStream(value)
                        .map(part -> '"' + part.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .collect(joining(" "));
    }

    public static String attach(HostedZone zone, String network) {
        String region = zone.networks().stream()
                .map(HostedZone.Network::region)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("REGION");
        return Commands.of(
                "aws",
                "route53",
                "associate-vpc-with-hosted-zone",
                "--hosted-zone-id",
                zone.id(),
                "--vpc",
                "VPCRegion=" + region + ",VPCId=" + network);
    }

    /** A step of a fix, for a domain that is registered with the zone's own cloud. */
    public static String setRegistrarServers(HostedZone zone, List<Name> servers) {
        return "If the domain is registered with Route 53: "
                + Commands.of(Stream.concat(
                        Stream.of(
                                "aws",
                                "route53domains",
                                "update-domain-nameservers",
                                "--region",
                                "us-east-1",
                                "--domain-name",
                                zone.name(),
                                "--nameservers"),
                        servers.stream().map(server -> "Name=" + server)));
    }
}
