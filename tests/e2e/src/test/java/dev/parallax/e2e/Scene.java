package dev.parallax.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.parallax.simulator.cloud.Route53StandIn;
import dev.parallax.simulator.dns.NameServer;
import dev.parallax.simulator.dns.Resolver;
import dev.parallax.simulator.dns.World;
import dev.parallax.simulator.dns.Zone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A healthy domain on Route 53, seen from two vantages, with two receivers. All of it is on loopback. */
public final class Scene implements AutoCloseable {
    public static final List<String> NAMES = List.of("api.example.com", "shop.example.com", "www.example.com");
    public static final String ADDRESS = "198.51.100.10";
    public static final byte[] SIGNING_KEY = "a key that signs only in tests".getBytes(UTF_8);

    public final World world = World.start(Clock.systemUTC());
    public final Zone zone =
            world.domain("example.com").a("api", ADDRESS).a("www", ADDRESS).cname("shop", "www.example.com");
    // Without caches a fault shows at the next lookup, and so does its repair.
    public final Resolver outside = world.resolver().caching(false);
    public final Resolver inside = world.resolver("vpc-0a1b2c3d").caching(false);
    public final Route53StandIn route53 = Route53StandIn.start().list(zone);
    public final Inbox webhook = new Inbox();
    public final Inbox slack = new Inbox();

    private final NameServer oldHost = world.nameServer("ns1.old-host.example");

    /** The registrar points at a server that refuses the zone. */
    public void breakDelegation() {
        world.delegate(zone.name(), oldHost);
    }

    public void repairDelegation() {
        world.delegate(zone);
    }

    public Path writeConfiguration(Path directory, Duration interval, Duration timeout) throws IOException {
        String yaml = """
                defaults: {interval: %ds, timeout: %ds}
                vantages:
                  - {name: public, kind: public, resolvers: ['%s']}
                  - {name: prod-vpc, kind: vpc, network: vpc-0a1b2c3d, resolvers: ['%s']}
                targets: %s
                providers:
                  - {type: aws, endpoint: '%s'}
                receivers:
                  - {name: ops, type: slack, url: '%s'}
                  - {name: audit, type: webhook, url: '%s', secret: '${WEBHOOK_SECRET}'}
                """.formatted(
                        interval.toSeconds(),
                        timeout.toSeconds(),
                        outside.socket(),
                        inside.socket(),
                        NAMES,
                        route53.endpoint(),
                        slack.url(),
                        webhook.url());
        return Files.writeString(directory.resolve("parallax.yaml"), yaml + world.dnsSection());
    }

    /** For child processes: none of the developer's own settings or credentials. */
    public static Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables
                .keySet()
                .removeIf(name ->
                        name.matches("(?i)(AWS|PARALLAX|QUARKUS|KAFKA)_.*|.*_PROXY|JAVA_TOOL_OPTIONS|CLICOLOR_FORCE"));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("AWS_ACCESS_KEY_ID", "test");
        variables.put("AWS_SECRET_ACCESS_KEY", "test");
        variables.put("AWS_EC2_METADATA_DISABLED", "true");
        variables.put("NO_GCE_CHECK", "true");
        variables.put("WEBHOOK_SECRET", Base64.getEncoder().encodeToString(SIGNING_KEY));
        return variables;
    }

    @Override
    public void close() {
        slack.close();
        webhook.close();
        route53.close();
        world.close();
    }
}
