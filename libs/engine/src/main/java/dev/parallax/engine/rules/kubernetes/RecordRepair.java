package dev.parallax.engine.rules.kubernetes;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.SpecialAddresses;
import dev.parallax.engine.clouds.RecordCommands;
import dev.parallax.engine.evidence.cloud.CloudView;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Optional;

/** The step that points an outdated record at the object's load balancer, with a command where one is safe. */
record RecordRepair(UnpublishedRecord unpublished) {
    String step() {
        DesiredRecords desired = unpublished.desired();
        Name name = unpublished.name().name();
        List<String> targets = desired.targets();
        if (desired.all().stream()
                        .map(one -> desired.publicationOf(one).targets())
                        .distinct()
                        .count()
                > 1) {
            return "Point %s at the load balancer that should serve it, among %s.".formatted(name, Words.all(targets));
        }
        Optional<HostedRecords> holding = unpublished.holding();
        if (unpublished.place().privateZone().isEmpty()
                && unpublished.name().isExpectedOutside()
                && targets.stream().allMatch(SpecialAddresses::isPrivate)) {
            return "Point %s at the public address that leads to %s.".formatted(name, Words.all(targets));
        }
        if (holding.stream().flatMap(held -> held.sets().stream()).anyMatch(set -> set.routing() != null)) {
            return "In the routing policy of %s, point this cluster's record at %s."
                    .formatted(name, Words.all(targets));
        }
        return "Point %s at %s%s"
                .formatted(
                        name,
                        Words.all(targets),
                        holding.flatMap(held -> command(held, targets))
                                .map(command -> ": " + command)
                                .orElse("."));
    }

    /** A CNAME and other records cannot replace each other in one write, so the record keeps its type. */
    private Optional<String> command(HostedRecords holding, List<String> targets) {
        Question question = holding.question();
        if (holding.sets().size() != 1 || !holding.sets().get(0).owner().equals(question.name())) {
            return Optional.empty();
        }
        boolean isCname = holding.sets().get(0).type() == RecordType.CNAME;
        List<String> addresses = targets.stream()
                .filter(target -> InetAddresses.isInetAddress(target)
                        && target.contains(":") == (question.type() == RecordType.AAAA))
                .toList();
        if (!isCname && !addresses.isEmpty()) {
            return Optional.of(RecordCommands.replaceRecord(holding.zone(), question, addresses));
        }
        Optional<Name> hostname = targets.stream()
                .filter(target -> !InetAddresses.isInetAddress(target))
                .findFirst()
                .map(Name::of);
        return isCname
                ? hostname.map(host -> RecordCommands.replaceRecord(
                        holding.zone(), new Question(question.name(), RecordType.CNAME), List.of(host)))
                : hostname.flatMap(host -> new CloudView(unpublished.name())
                        .loadBalancer(host)
                        .flatMap(balancer -> RecordCommands.setAlias(holding.zone(), question, host, balancer)));
    }
}
