package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.DirectAnswer;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.ServerReply;
import dev.parallax.core.fact.Trace;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.evidence.facts.Facts;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.facts.ServerIdentities;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A name as the public DNS has it, by the traces of the name and of the other names of its chains. */
public final class PublicView {
    private final NameEvidence name;
    private final List<AuthoritativeStep> steps = new ArrayList<>();

    PublicView(NameEvidence name) {
        this.name = name;
        for (Name link : name.chainNames()) {
            // Other chains than the name's own are traced only at need, so their traces are old otherwise.
            if (authority(link).isEmpty() && (link.equals(name.name()) || name.needsEveryTarget())) {
                trace(name.question().about(link)).ifPresent(trace -> steps.addAll(stepsOf(trace)));
            }
        }
    }

    private static List<AuthoritativeStep> stepsOf(DatedFact<Trace> trace) {
        return IntStream.range(0, trace.fact().steps().size())
                .mapToObj(i -> new AuthoritativeStep(trace, i))
                .toList();
    }

    private Optional<DatedFact<Trace>> trace(Question question) {
        Evidence evidence = name.evidence();
        return evidence.trusted(name.question(), Trace.class, Trace.key(question))
                .filter(trace -> evidence.vantage(trace.fact().vantage())
                        .filter(VantageEvidence::isAlive)
                        .isPresent());
    }

    public Optional<DatedFact<Trace>> trace() {
        return trace(name.question());
    }

    public List<AuthoritativeStep> steps() {
        return steps;
    }

    public Optional<AuthoritativeStep> authority(Name link) {
        return steps.stream().filter(step -> step.name().equals(link)).findFirst();
    }

    /** The public way to a zone's apex, which may be traced where a name below it may not. */
    public Optional<AuthoritativeStep> apex(Name zone) {
        return firstStep(new Question(zone, RecordType.SOA));
    }

    /** What name servers say to a further question, if that was traced. */
    public Optional<AuthoritativeStep> firstStep(Question question) {
        return trace(question).flatMap(trace -> stepsOf(trace).stream().findFirst());
    }

    /** The provider's zone behind the link's servers, if one is listed and is the one that is delegated. */
    public Optional<HostedRecords> listed(Name link) {
        return authority(link)
                .flatMap(step -> name.holdings(link).stream()
                        .filter(holding -> holding.zone().name().equals(step.zone()))
                        .filter(holding -> step.verdicts().stream()
                                .anyMatch(reply -> !Collections.disjoint(reply.servers(), serversOf(holding.zone()))))
                        .findFirst());
    }

    private List<Name> serversOf(HostedZone hosted) {
        Facts facts = name.evidence().facts();
        return facts.get(Delegation.class, Delegation.key(hosted.name()))
                .map(cut ->
                        new ServerIdentities(facts, hosted.name(), cut.fact().servers()).asListed(hosted.nameservers()))
                .orElse(hosted.nameservers());
    }

    /** Whether the link's zone has a CNAME to the target: one that its servers gave, or one that they may pick. */
    boolean pointsAt(AuthoritativeStep step, Name target) {
        return step.pointsAt(target)
                || listed(step.name())
                        .filter(holding -> holding.choices()
                                .anyMatch(set -> holding.targetOf(set)
                                        .filter(target::equals)
                                        .isPresent()))
                        .isPresent();
    }

    /** Whether a routing policy may pick an alias that gives nothing, so that the link's servers deny it by chance. */
    public boolean isDeniedByChance(Name link) {
        return listed(link).stream()
                .flatMap(HostedRecords::choices)
                .flatMap(set -> Stream.ofNullable(set.aliasTarget()))
                .flatMap(target -> authority(target).stream())
                .anyMatch(AuthoritativeStep::denies);
    }

    /** What the zone's intended servers say of the link, where the delegation leads elsewhere. */
    public List<ServerReply> directReplies(Name link) {
        return name.evidence()
                .trusted(
                        name.question(),
                        DirectAnswer.class,
                        DirectAnswer.key(name.question().about(link)))
                .map(direct -> direct.fact().replies())
                .orElse(List.of());
    }

    public Stream<Delegation> cuts() {
        return steps.stream()
                .flatMap(step -> step.zones().stream())
                .filter(zone -> !zone.isSingleLabel())
                .distinct()
                .flatMap(zone -> name.evidence().facts().get(Delegation.class, Delegation.key(zone)).stream())
                .map(DatedFact::fact);
    }

    /** Why the signatures of signed zones on its way could not be verified. */
    public List<String> unverifiedChains() {
        return cuts().flatMap(cut -> Stream.ofNullable(cut.dnssec()))
                .flatMap(dnssec -> Stream.ofNullable(dnssec.obstacle()))
                .toList();
    }

    /** If the zone was seen to change away from this reply: when its TTL at that time has run out. */
    public Optional<Instant> supersededAnswerExpires(Outcome reply) {
        return trace().flatMap(current -> name.evidence()
                .facts()
                .traceBeforeChange(name.question())
                .flatMap(before -> before.steps().stream()
                        .flatMap(step -> step.replies().stream())
                        .map(ServerReply::outcome)
                        .filter(old -> old instanceof Outcome.Answer
                                && (!Collections.disjoint(old.values(), reply.values())
                                        || old.chain().stream()
                                                .anyMatch(alias -> reply.chain().stream()
                                                        .anyMatch(cached ->
                                                                cached.target().equals(alias.target())))))
                        .map(old -> current.since().plusSeconds(((Outcome.Answer) old).ttl()))
                        .max(Comparator.naturalOrder())));
    }

    /** Why the name has no complete trace although it should. */
    public Optional<String> obstacle() {
        Optional<DatedFact<Trace>> trace = trace();
        if (trace.isPresent()) {
            return Optional.ofNullable(trace.get().fact().obstacle())
                    .map(reason -> "from " + trace.get().fact().vantage() + ", " + reason);
        }
        if (name.evidence().isOverdue(name.question())
                && name.isExpectedOutside()
                && !Suffixes.isInsideOnly(name.name())) {
            return Optional.of("it did not finish in time");
        }
        boolean wasTraced = name.evidence()
                .facts()
                .get(Trace.class, Trace.key(name.question()))
                .isPresent();
        return wasTraced ? Optional.of("the vantage that traced it has gone quiet") : Optional.empty();
    }
}
