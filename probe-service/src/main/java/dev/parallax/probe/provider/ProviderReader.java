package dev.parallax.probe.provider;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Reads one provider on a thread of its own. Requests that arrive during a read share the next one. */
public final class ProviderReader implements AutoCloseable {
    private record Wish(Set<Name> names, CompletableFuture<List<Listing>> listings) {}

    private final String provider;
    private final ZoneSource source;
    private final Queue<Wish> wishes = new ConcurrentLinkedQueue<>();
    private final ExecutorService thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("provider-%d")
            .build());

    public ProviderReader(String provider, ZoneSource source) {
        this.provider = provider;
        this.source = source;
    }

    /** One listing for each name, from a read that starts after this call. */
    public CompletableFuture<List<Listing>> list(Set<Name> names) {
        Wish wish = new Wish(names, new CompletableFuture<>());
        wishes.add(wish);
        thread.execute(this::readForWaiting);
        return wish.listings;
    }

    private void readForWaiting() {
        List<Wish> waiting = new ArrayList<>();
        for (Wish wish = wishes.poll(); wish != null; wish = wishes.poll()) {
            waiting.add(wish);
        }
        if (!waiting.isEmpty()) {
            Function<Name, Listing> listing = read(waiting.stream()
                    .flatMap(wish -> wish.names.stream())
                    .flatMap(name -> name.lineage().stream())
                    .collect(toSet()));
            waiting.forEach(wish ->
                    wish.listings.complete(wish.names.stream().map(listing).toList()));
        }
    }

    private Function<Name, Listing> read(Set<Name> possibleZones) {
        try {
            Map<Name, List<ZoneContents>> zones = source.read(possibleZones::contains).stream()
                    .collect(groupingBy(contents -> contents.zone().name()));
            return name -> new Listing(
                    provider,
                    name,
                    name.lineage().stream()
                            .flatMap(above -> zones.getOrDefault(above, List.of()).stream())
                            .map(zone -> zone.entryFor(name))
                            .toList(),
                    null);
        } catch (ZoneSource.Unreadable | RuntimeException e) {
            String reason = e instanceof ZoneSource.Unreadable ? e.getMessage() : "its reply could not be read: " + e;
            return name -> new Listing(provider, name, List.of(), reason);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        source.close();
    }
}
