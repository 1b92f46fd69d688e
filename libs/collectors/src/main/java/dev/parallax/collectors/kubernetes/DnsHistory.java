package dev.parallax.collectors.kubernetes;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.parallax.core.cluster.Corefile;
import dev.parallax.core.dns.Name;
import dev.parallax.core.fact.ClusterDns.Change;
import dev.parallax.core.fact.ClusterDns.LostHost;
import dev.parallax.core.fact.Pods;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has happened to the cluster's DNS while the probe was looking. */
final class DnsHistory {
    private static final int MOST_CHANGES = 20;
    private static final int MOST_LOST_HOSTS = 100;
    private static final int MOST_NAMED = 5;

    /** The DNS at one moment, with the restarts of each pod. */
    record Sight(
            String corefile, String nodeHosts, Map<String, String> custom, Pods pods, Map<String, Integer> restarts) {
        Map<Name, String> hosts() {
            return Corefile.of(corefile, custom).hosts(nodeHosts);
        }

        Set<Name> nodeNames() {
            return new Corefile(List.of()).hosts(nodeHosts).keySet();
        }
    }

    private final Queue<Change> changes = EvictingQueue.create(MOST_CHANGES);
    private final Queue<LostHost> lost = EvictingQueue.create(MOST_LOST_HOSTS);
    private @Nullable Sight last;

    /** At first sight, all that is known of the past is when each ConfigMap was last modified. */
    void see(Sight now, Map<String, Instant> modified, Instant at) {
        Sight before = last;
        last = now;
        if (before == null) {
            modified.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .forEach(write -> changes.add(
                            new Change(write.getValue(), "The ConfigMap " + write.getKey() + " was modified.")));
        } else if (!before.equals(now)) {
            List<String> sentences = new ArrayList<>();
            configuration(before, now, sentences);
            hosts(before, now, at, sentences);
            pods(before, now, sentences);
            sentences.forEach(sentence -> changes.add(new Change(at, sentence)));
        }
    }

    List<Change> changes() {
        return List.copyOf(changes);
    }

    List<LostHost> lostHosts() {
        return lost.stream().sorted(Comparator.comparing(LostHost::name)).toList();
    }

    private static void configuration(Sight before, Sight now, List<String> sentences) {
        if (!before.corefile.equals(now.corefile)) {
            sentences.add("The Corefile changed.");
        }
        MapDifference<String, String> custom = Maps.difference(before.custom, now.custom);
        say(sentences, "coredns-custom lost ", custom.entriesOnlyOnLeft().keySet());
        say(sentences, "coredns-custom gained ", custom.entriesOnlyOnRight().keySet());
        say(sentences, "coredns-custom changed ", custom.entriesDiffering().keySet());
    }

    private void hosts(Sight before, Sight now, Instant at, List<String> sentences) {
        MapDifference<Name, String> hosts = Maps.difference(before.hosts(), now.hosts());
        Set<Name> gone = hosts.entriesOnlyOnLeft().keySet();
        Set<Name> gained = hosts.entriesOnlyOnRight().keySet();
        lost.removeIf(host -> gained.contains(host.name()));
        hosts.entriesOnlyOnLeft().forEach((name, address) -> lost.add(new LostHost(name, address, at)));
        say(sentences, "NodeHosts lost ", Sets.intersection(gone, before.nodeNames()));
        say(sentences, "CoreDNS's hosts data lost ", Sets.difference(gone, before.nodeNames()));
        say(sentences, "NodeHosts gained ", Sets.intersection(gained, now.nodeNames()));
        say(sentences, "CoreDNS's hosts data gained ", Sets.difference(gained, now.nodeNames()));
        say(
                sentences,
                "CoreDNS's hosts data has another address for ",
                hosts.entriesDiffering().keySet());
    }

    private static void pods(Sight before, Sight now, List<String> sentences) {
        say(
                sentences,
                "CoreDNS restarted in pod ",
                now.restarts.entrySet().stream()
                        .filter(pod -> pod.getValue() > before.restarts.getOrDefault(pod.getKey(), Integer.MAX_VALUE))
                        .map(Map.Entry::getKey)
                        .toList());
        say(sentences, "CoreDNS got the new pod ", Sets.difference(now.restarts.keySet(), before.restarts.keySet()));
        if (before.pods.ready() > 0 && now.pods.ready() == 0) {
            sentences.add(
                    "No CoreDNS pod is ready" + (now.pods.reason() == null ? "." : ": " + now.pods.reason() + "."));
        } else if (before.pods.ready() == 0 && now.pods.ready() > 0) {
            sentences.add("A CoreDNS pod is ready again.");
        }
    }

    private static void say(List<String> sentences, String opening, Collection<?> things) {
        if (!things.isEmpty()) {
            String more = things.size() > MOST_NAMED ? " and " + (things.size() - MOST_NAMED) + " more" : "";
            sentences.add(opening
                    + things.stream()
                            .map(Object::toString)
                            .sorted()
                            .limit(MOST_NAMED)
                            .collect(joining(", ")) + more + ".");
        }
    }
}
