package dev.parallax.engine.evidence.zone;

import com.google.common.base.Suppliers;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Delegation;
import dev.parallax.core.fact.Nameserver;
import dev.parallax.core.watch.DeclaredZone;
import dev.parallax.core.watch.Target;
import dev.parallax.core.watch.Vantage;
import dev.parallax.engine.evidence.facts.DatedFact;
import dev.parallax.engine.evidence.facts.HostedRecords;
import dev.parallax.engine.evidence.facts.ServerIdentities;
import dev.parallax.engine.evidence.name.AuthoritativeStep;
import dev.parallax.engine.evidence.name.Evidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.evidence.name.VantageEvidence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is known of one public zone that watched names pass through, or should. */
public final class ZoneEvidence {
    /** A name, with the step of its chain that lies in or below the zone. */
    public record Member(NameEvidence name, AuthoritativeStep step) {}

    private final Evidence evidence;
    private final Name name;
    private final List<Member> members = new ArrayList<>();
    private final List<NameEvidence> untraced = new ArrayList<>();
    private final Supplier<Optional<Delegation>> delegation = Suppliers.memoize(this::findDelegation);
    private final Supplier<Optional<IntendedServers>> intent = Suppliers.memoize(() -> IntendedServers.of(this));

    private final Supplier<ServerIdentities> identities =
            Suppliers.memoize(() -> new ServerIdentities(evidence().facts(), name(), servers()));
    private final Supplier<List<Name>> unlisted = Suppliers.memoize(() -> IntendedServers.unlisted(this));

    ZoneEvidence(Evidence evidence, Name name) {
        this.evidence = evidence;
        this.name = name;
    }

    void add(Member member) {
        members.add(member);
    }

    /** A failing name below it that has no trace. */
    void addUntraced(NameEvidence below) {
        untraced.add(below);
    }

    public Evidence evidence() {
        return evidence;
    }

    public Name name() {
        return name;
    }

    public List<Member> members() {
        return members;
    }

    /** The latest look at the way to it. */
    public Member latest() {
        return Collections.max(
                members, Comparator.comparing(member -> member.step.trace().receivedAt()));
    }

    /** Its cut, if the latest trace met one. */
    public Optional<Delegation> delegation() {
        return delegation.get();
    }

    private Optional<Delegation> findDelegation() {
        return isDelegated()
                ? evidence.facts().get(Delegation.class, Delegation.key(name)).map(DatedFact::fact)
                : Optional.empty();
    }

    public boolean isDelegated() {
        return latest().step.zones().contains(name);
    }

    /** The servers that its parent lists. */
    public List<Nameserver> servers() {
        return delegation().map(Delegation::servers).orElse(List.of());
    }

    /** Delegated, and served by none of the servers. */
    public boolean isDown() {
        return delegation().isPresent() && servers().stream().noneMatch(Nameserver::serves);
    }

    /** Delegated, and to none of the servers that a provider or the configuration names. */
    public boolean isDelegatedElsewhere() {
        return delegation().isPresent()
                && intent().filter(meant -> meant.source() != IntendedServers.Source.OWN_RECORDS
                                && meant.isWhollyUnlistedIn(servers()))
                        .isPresent();
    }

    /** Whether its parent is a registry, so that its delegation is set at a registrar. */
    public boolean isRegistered() {
        return delegation().filter(cut -> Suffixes.isRegistry(cut.parent())).isPresent();
    }

    public Optional<IntendedServers> intent() {
        return intent.get();
    }

    public ServerIdentities identities() {
        return identities.get();
    }

    /** The servers that it may be meant to have, and that its parent does not list by those names. */
    public List<Name> unlistedServers() {
        return unlisted.get();
    }

    public Optional<DeclaredZone> declared() {
        return evidence.watchedQuestions().declared(name);
    }

    /** What the providers' public zones of this name hold for a member. */
    public List<HostedRecords> holdings(Member member) {
        return member.name.holdings(member.step.name()).stream()
                .filter(holding ->
                        !holding.zone().isPrivate() && holding.zone().name().equals(name))
                .toList();
    }

    /** The user's own, as opposed to a CDN's or a cloud's. */
    public boolean isOwn() {
        return declared().isPresent()
                || members.stream()
                        .anyMatch(member -> !holdings(member).isEmpty()
                                || (member.step.name().equals(member.name.name())
                                        && member.step.zone().equals(name)));
    }

    /** The symptoms of lookups that come this way and pass the test. */
    public List<Symptom> symptoms(BiPredicate<Member, Symptom> test) {
        return members.stream()
                .flatMap(member -> member.name.symptoms().stream()
                        .filter(symptom -> symptom.passesThrough(member.step) && test.test(member, symptom)))
                .distinct()
                .toList();
    }

    /** While it is down, every lookup below it that no private zone takes, traced or not. */
    public List<Symptom> outage() {
        if (!isDown()) {
            return List.of();
        }
        Stream<Symptom> unseen = untraced.stream()
                .filter(NameEvidence::isExpectedOutside)
                .flatMap(below -> below.symptoms().stream())
                .filter(symptom -> symptom.privateZone().isEmpty());
        return Stream.concat(symptoms((member, symptom) -> true).stream(), unseen)
                .filter(symptom -> !symptom.isWrongAnswer())
                .toList();
    }

    /** The public targets at or below it. None while all are in focus, since its members are then known exactly. */
    public List<Target> targetsBelow() {
        List<Vantage> all =
                evidence.vantages().stream().map(VantageEvidence::vantage).toList();
        List<Vantage> outside =
                all.stream().filter(vantage -> !vantage.isInside()).toList();
        return evidence.isWhole()
                ? List.of()
                : evidence.watchedQuestions().within(name, outside.isEmpty() ? all : outside);
    }

    public List<NameEvidence> names() {
        return members.stream().map(Member::name).distinct().toList();
    }
}
