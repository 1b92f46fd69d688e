package dev.parallax.engine.rules.kubernetes;

import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.ClusterState;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.engine.clouds.Clouds;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.rules.Verdict;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A name that a controller should publish, while no zone of its cloud covers the name.
 *
 * @param listings those of every provider of that cloud
 */
record UncoveredName(UnpublishedRecord unpublished, ControllerEvidence controller, List<Listing> listings) {
    /** Servers of a cloud's own show a zone in an account that is not listed, to which the controller may well write. */
    private static final Map<HostedZone.Cloud, String> SERVERS =
            Map.of(HostedZone.Cloud.ROUTE_53, ".awsdns-", HostedZone.Cloud.CLOUD_DNS, ".googledomains.");

    /** Empty unless that holds for every controller that manages the name. */
    static Optional<UncoveredName> of(UnpublishedRecord unpublished) {
        if (unpublished.exists() || unpublished.place().privateZone().isPresent()) {
            return Optional.empty();
        }
        List<ControllerEvidence> managers = unpublished.managers();
        List<UncoveredName> each = managers.stream()
                .flatMap(manager -> manager.cloud().flatMap(cloud -> of(unpublished, manager, cloud)).stream())
                .toList();
        return each.stream().findFirst().filter(unused -> each.size() == managers.size());
    }

    private static Optional<UncoveredName> of(
            UnpublishedRecord unpublished, ControllerEvidence controller, HostedZone.Cloud cloud) {
        NameEvidence name = unpublished.name();
        List<String> providers = Clouds.ALL.stream()
                .filter(one -> one.id() == cloud)
                .flatMap(one -> name.evidence().providers(one.api()).stream())
                .toList();
        List<Listing> listings = providers.stream()
                .flatMap(provider -> name.listing(provider, name.name()).stream())
                .filter(listing -> listing.failure() == null && listing.zones().isEmpty())
                .toList();
        boolean servedElsewhere = name.publicView()
                .authority(name.name())
                .filter(step -> step.denies()
                        && step.replies().stream()
                                .flatMap(reply -> reply.servers().stream())
                                .noneMatch(
                                        server -> server.text().contains(Objects.requireNonNull(SERVERS.get(cloud)))))
                .isPresent();
        return servedElsewhere && !listings.isEmpty() && listings.size() == providers.size()
                ? Optional.of(new UncoveredName(unpublished, controller, listings))
                : Optional.empty();
    }

    Explanation explain() {
        Name name = unpublished.name().name();
        return Verdict.found(
                        controller.id(),
                        "%s skips a wanted name: no zone that it can write covers it.".formatted(controller.title()))
                .in(controller.cluster().name())
                // Its own account, and so its list of zones, is not seen.
                .likelyIf(true)
                .through(ClusterState.Part.CONTROLLERS.of(controller.cluster().name()))
                .evidence(listings.stream()
                        .map(listing -> "No zone of %s covers %s.%s"
                                .formatted(
                                        listing.provider(),
                                        name,
                                        listing.otherZones().isEmpty()
                                                ? ""
                                                : " The most alike: " + Words.all(listing.otherZones()) + "."))
                        .toList())
                .evidence(unpublished.describe())
                .fix("If the host is mistyped, correct it: "
                        + unpublished.desired().all().get(0).kubectl("edit"))
                .fix(
                        "Otherwise create a zone that covers %s in the controller's account and delegate it, or add the record where its zone is now."
                                .formatted(name))
                .confirmWith(unpublished
                        .place()
                        .ask(
                                unpublished.symptom().resolver(),
                                unpublished.name().question()));
    }
}
