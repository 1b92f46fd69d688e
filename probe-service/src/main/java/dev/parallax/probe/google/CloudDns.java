package dev.parallax.probe.google;

import static java.util.stream.Collectors.groupingBy;

import com.google.api.services.dns.model.ManagedZone;
import com.google.api.services.dns.model.ManagedZonesListResponse;
import com.google.api.services.dns.model.ResourceRecordSet;
import com.google.api.services.dns.model.ResourceRecordSetsListResponse;
import com.google.common.base.Strings;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.probe.provider.Errand;
import dev.parallax.probe.provider.Listings;
import dev.parallax.probe.provider.Pages;
import dev.parallax.probe.provider.Recent;
import dev.parallax.probe.provider.Source;
import dev.parallax.probe.provider.Unreadable;
import dev.parallax.probe.provider.ZoneContents;
import dev.parallax.probe.provider.ZoneRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's managed zones and their records. */
final class CloudDns implements Source<Task.ReadProvider> {
    private static final String LIST_ZONES = "dns.managedZones.list";
    private static final String LIST_RECORDS = "dns.resourceRecordSets.list";
    /** With more names than this waiting in one zone, its pages are fewer than their requests would be. */
    private static final int NAMES_ASKED_SINGLY = 5;

    /**
     * Some of a zone's records.
     *
     * @param whole whether that is all of them
     */
    private record Part(ZoneContents contents, boolean whole) {}

    private record Owner(String zone, Name name) {}

    private final CloudDnsApi api;
    private final Recent<String, Map<Name, List<HostedZone>>> zones = new Recent<>();
    private final Recent<String, Part> firstPages = new Recent<>();
    private final Recent<String, ZoneContents> wholeZones = new Recent<>();
    private final Recent<Owner, ZoneContents> owners = new Recent<>();

    CloudDns(CloudDnsApi api) {
        this.api = api;
    }

    @Override
    public Listing read(Task.ReadProvider task, Errand errand) throws Unreadable {
        Map<Name, List<HostedZone>> byName = zones.get(api.project(), errand, () -> listZones(errand));
        List<Listing.Entry> entries = new ArrayList<>();
        for (Name above : task.name().lineage()) {
            for (HostedZone zone : byName.getOrDefault(above, List.of())) {
                try {
                    entries.add(
                            zone.relay() != null
                                    ? new Listing.Entry(zone, List.of(), null, null, null)
                                    : records(zone, errand).entryFor(zone, task.name()));
                } catch (Unreadable e) {
                    // A zone that was deleted since the list is rightly absent.
                    if (!CloudDnsApi.isNotFound(e)) {
                        throw e;
                    }
                }
            }
        }
        return Listings.of(task, entries);
    }

    private Map<Name, List<HostedZone>> listZones(Errand errand) throws Unreadable {
        List<ManagedZone> all = Pages.all(LIST_ZONES, token -> {
            ManagedZonesListResponse page = api.call(
                    LIST_ZONES,
                    errand,
                    dns -> dns.managedZones()
                            .list(api.project())
                            .setPageToken(token)
                            .execute());
            return new Pages.Page<>(CloudDnsText.orNone(page.getManagedZones()), page.getNextPageToken());
        });
        return all.stream().map(zone -> CloudDnsText.zone(api.project(), zone)).collect(groupingBy(HostedZone::name));
    }

    private ZoneRecords records(HostedZone zone, Errand errand) throws Unreadable {
        if (wholeZones.has(zone.id(), errand)
                || errand.names().stream()
                                .filter(name -> name.isWithin(zone.name()))
                                .count()
                        > NAMES_ASKED_SINGLY) {
            return whole(zone, errand);
        }
        Part first = firstPages.get(zone.id(), errand, () -> {
            Pages.Page<ResourceRecordSet> page = page(zone, null, null, errand);
            return new Part(contents(zone, page.items()), Strings.isNullOrEmpty(page.next()));
        });
        return first.whole ? first.contents : new ByName(zone, first.contents, errand);
    }

    private ZoneContents whole(HostedZone zone, Errand errand) throws Unreadable {
        return wholeZones.get(zone.id(), errand, () -> list(zone, null, errand));
    }

    private ZoneContents list(HostedZone zone, @Nullable Name owner, Errand errand) throws Unreadable {
        return contents(zone, Pages.all(LIST_RECORDS, token -> page(zone, owner, token, errand)));
    }

    private Pages.Page<ResourceRecordSet> page(
            HostedZone zone, @Nullable Name owner, @Nullable String token, Errand errand) throws Unreadable {
        ResourceRecordSetsListResponse page = api.call(
                LIST_RECORDS,
                errand,
                dns -> dns.resourceRecordSets()
                        .list(api.project(), zone.id())
                        .setName(owner == null ? null : owner.absolute())
                        .setPageToken(token)
                        .execute());
        return new Pages.Page<>(CloudDnsText.orNone(page.getRrsets()), page.getNextPageToken());
    }

    private static ZoneContents contents(HostedZone zone, List<ResourceRecordSet> sets) {
        ZoneContents contents = new ZoneContents(zone.name());
        sets.forEach(set -> CloudDnsText.add(contents, set));
        return contents;
    }

    @Override
    public void forget() {
        Stream.of(zones, firstPages, wholeZones, owners).forEach(Recent::clear);
    }

    /** A large zone, through the API's filter by name. */
    private final class ByName implements ZoneRecords {
        private final HostedZone zone;
        private final ZoneContents firstPage;
        private final Errand errand;

        ByName(HostedZone zone, ZoneContents firstPage, Errand errand) {
            this.zone = zone;
            this.firstPage = firstPage;
            this.errand = errand;
        }

        @Override
        public List<Listing.RecordSet> at(Name owner) throws Unreadable {
            return owners.get(new Owner(zone.id(), owner), errand, () -> list(zone, owner, errand))
                    .at(owner);
        }

        /** No filter finds what lies below a name. This is asked only where a wildcard could match. */
        @Override
        public Optional<Name> anyWithin(Name name) throws Unreadable {
            return whole(zone, errand).anyWithin(name);
        }

        @Override
        public List<Listing.RecordSet> apexIfKnown() {
            return firstPage.apexIfKnown();
        }
    }
}
