package dev.parallax.engine.rules.delegation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.engine.clouds.RecordCommands;
import dev.parallax.engine.evidence.zone.IntendedServers;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.evidence.zone.Zones;
import dev.parallax.engine.text.Commands;
import dev.parallax.engine.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Sentences about how a zone's servers behave. */
final class ServerLines {
    private ServerLines() {}

    /** One for each behaviour, naming all servers that share it. */
    static List<String> describe(Name zone, List<Nameserver> servers) {
        return servers.stream()
                .collect(groupingBy(
                        server -> behaviour(zone, server),
                        LinkedHashMap::new,
                        Collectors.mapping(Nameserver::name, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> (alike.getValue().size() == 1 ? "Server " : "Each of ") + Words.all(alike.getValue())
                        + " " + alike.getKey() + ".")
                .toList();
    }

    private static String behaviour(Name zone, Nameserver server) {
        if (server.outOfReach()) {
            return "was not asked, since the tracing host has no IPv4";
        } else if (server.contacts().isEmpty()) {
            return "has no address"
                    + (server.lookup() == null ? "" : " (" + server.lookup().status() + ")");
        }
        boolean alike = server.contacts().stream()
                        .map(contact -> behaviour(zone, contact))
                        .distinct()
                        .count()
                == 1;
        return alike
                ? behaviour(zone, server.contacts().get(0))
                : server.contacts().stream()
                        .map(contact -> behaviour(zone, contact) + " at " + contact.address())
                        .collect(joining(", and "));
    }

    private static String behaviour(Name zone, Nameserver.Contact contact) {
        return contact.soa() != null ? "serves a zone " + zone : Words.reply(contact.outcome()) + " for " + zone;
    }

    /** Asks the server for a watched name of the zone if there is one, since some servers never give an SOA. */
    static String ask(Name server, ZoneEvidence zone) {
        return Commands.digDirect(
                server,
                zone.members().stream()
                        .filter(member -> member.step().zone().equals(zone.name()))
                        .findFirst()
                        .map(member ->
                                member.name().question().about(member.step().name()))
                        .orElseGet(() -> new Question(zone.name(), RecordType.SOA)));
    }

    static String parent(Delegation delegation) {
        return Suffixes.isRegistry(delegation.parent())
                ? "the " + delegation.parent() + " registry"
                : "parent zone " + delegation.parent();
    }

    /** The step that sets the NS records of a zone in its parent, as a command if that is safe and a provider lists the parent. */
    static String setInParent(ZoneEvidence zone, Name parent, List<Name> servers, boolean safe) {
        String step = "In zone %s, set the NS records of %s to %s".formatted(parent, zone.name(), Words.all(servers));
        Question record = new Question(zone.name(), RecordType.NS);
        return step
                + Zones.in(zone.evidence())
                        .named(parent)
                        .flatMap(ZoneEvidence::intent)
                        .map(IntendedServers::hosted)
                        .filter(hosted -> safe)
                        .map(hosted -> ": "
                                + (zone.isDelegated()
                                        ? RecordCommands.replaceRecord(hosted, record, servers)
                                        : RecordCommands.setRecord(hosted, record, servers)))
                        .orElse(".");
    }
}
