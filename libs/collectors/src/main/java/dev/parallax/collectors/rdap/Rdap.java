package dev.parallax.collectors.rdap;

import com.google.common.collect.Comparators;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.ProviderReader;
import dev.parallax.collectors.provider.ProviderType;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.config.Provider;
import dev.parallax.core.dns.Name;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Registration;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Registrations, from a long cache, since registries ration their answers. A hold or parking shows in the DNS as a
 * changed delegation, so that alone makes it ask at once.
 */
public final class Rdap implements ProviderApi<Task.ReadRegistration> {
    public static final ProviderType<Provider.Rdap> TYPE = new ProviderType<>(
            Provider.Rdap.class, Heartbeat.Api.RDAP, (provider, onlyOne, pace) -> reader(provider, pace.retries()));

    static final Duration KEPT = Duration.ofHours(12);
    /** For a domain in trouble, or one that could not be read. It doubles each time. */
    static final Duration FIRST_PAUSE = Duration.ofSeconds(30);

    static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    /** However its delegation flaps, a domain is asked for no more often than this in an hour. */
    static final int MOST_PER_HOUR = 20;

    private record Kept(Registration fact, Instant readAt, Duration pause) {}

    private final RdapClient client;
    private final InstantSource clock;
    private final Map<Name, Kept> kept = new HashMap<>();
    private final Map<Name, Deque<Instant>> requests = new HashMap<>();

    Rdap(RdapClient client, InstantSource clock) {
        this.client = client;
        this.clock = clock;
    }

    static ProviderReader reader(Provider.Rdap provider, ApiRetries retries) {
        InstantSource clock = InstantSource.system();
        return new ProviderReader(() -> {})
                .serving(
                        Task.ReadRegistration.class,
                        new Rdap(new RdapClient(provider.endpoint(), RdapClient.BOOTSTRAP, retries, clock), clock));
    }

    @Override
    public Registration read(Task.ReadRegistration task, TaskContext context) {
        Instant now = clock.instant();
        Kept last = kept.get(task.domain());
        Duration pause = FIRST_PAUSE;
        if (last != null && last.fact.delegatedTo().equals(task.delegatedTo())) {
            boolean soon = task.inTrouble() || last.fact.failure() != null;
            if (now.isBefore(last.readAt.plus(soon ? last.pause : KEPT))) {
                return last.fact;
            }
            pause = soon ? Comparators.min(last.pause.multipliedBy(2), LONGEST_PAUSE) : FIRST_PAUSE;
        }
        Deque<Instant> made = requests.computeIfAbsent(task.domain(), unused -> new ArrayDeque<>());
        made.removeIf(at -> at.plus(Duration.ofHours(1)).isBefore(now));
        if (made.size() >= MOST_PER_HOUR) {
            return task.failed(
                    "the delegation of " + task.domain() + " changes more often than its registry may be asked");
        }
        made.add(now);
        Registration fact = lookUp(task);
        kept.put(task.domain(), new Kept(fact, now, pause));
        return fact;
    }

    private Registration lookUp(Task.ReadRegistration task) {
        try {
            return new Registration(
                    task.provider(),
                    task.domain(),
                    task.delegatedTo(),
                    client.lookUp(task.domain()).orElse(null),
                    null);
        } catch (UnreadableApiException e) {
            return task.failed(e.reason());
        }
    }
}
