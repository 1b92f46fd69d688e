package dev.parallax.probe.aws;

import com.google.common.base.Strings;
import dev.parallax.core.config.Provider;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.core.fact.Listing;
import dev.parallax.probe.provider.ZoneContents;
import dev.parallax.probe.provider.ZoneSource;
import dev.parallax.probe.wire.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.route53.Route53Client;
import software.amazon.awssdk.services.route53.Route53ClientBuilder;
import software.amazon.awssdk.services.route53.model.GetHostedZoneResponse;
import software.amazon.awssdk.services.route53.model.NoSuchHostedZoneException;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/** Route 53's hosted zones, their records and their VPC associations. */
public final class Route53 implements ZoneSource {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(8);
    private static final Pattern OCTAL = Pattern.compile("\\\\([0-3][0-7]{2})");

    private final Provider.Aws provider;
    private @Nullable Route53Client client;

    public Route53(Provider.Aws provider) {
        this.provider = provider;
    }

    @Override
    public List<ZoneContents> read(Predicate<Name> wanted) throws Unreadable {
        List<String> ids = call(
                "ListHostedZones",
                () -> client().listHostedZonesPaginator().hostedZones().stream()
                        .filter(zone -> wanted.test(name(zone.name())))
                        .map(zone -> zone.id().replace("/hostedzone/", ""))
                        .toList());
        List<ZoneContents> zones = new ArrayList<>();
        for (String id : ids) {
            try {
                zones.add(read(id));
            } catch (Unreadable e) {
                // A zone that was deleted since the list is rightly absent.
                if (!(e.getCause() instanceof NoSuchHostedZoneException)) {
                    throw e;
                }
            }
        }
        return zones;
    }

    private ZoneContents read(String id) throws Unreadable {
        ZoneContents contents = new ZoneContents(describe(
                id, call("GetHostedZone", () -> client().getHostedZone(request -> request.id(id)))));
        return call("ListResourceRecordSets", () -> {
            client().listResourceRecordSetsPaginator(request -> request.hostedZoneId(id))
                    .resourceRecordSets()
                    .forEach(set -> add(contents, set));
            return contents;
        });
    }

    private static HostedZone describe(String id, GetHostedZoneResponse zone) {
        boolean isPrivate = zone.hostedZone().config() != null
                && Boolean.TRUE.equals(zone.hostedZone().config().privateZone());
        List<Name> nameservers = isPrivate || zone.delegationSet() == null
                ? List.of()
                : zone.delegationSet().nameServers().stream()
                        .map(Name::of)
                        .sorted()
                        .toList();
        List<HostedZone.Network> networks = zone.vpCs().stream()
                .filter(vpc -> !Strings.isNullOrEmpty(vpc.vpcId()))
                .map(vpc -> new HostedZone.Network(vpc.vpcId(), vpc.vpcRegionAsString()))
                .toList();
        return new HostedZone(
                HostedZone.Cloud.ROUTE_53, id, name(zone.hostedZone().name()), isPrivate, nameservers, networks);
    }

    private static void add(ZoneContents contents, ResourceRecordSet set) {
        Name owner = name(set.name());
        RecordType type = com.google.common.base.Enums.getIfPresent(RecordType.class, set.typeAsString())
                .orNull();
        if (type == null) {
            contents.addOwner(owner);
            return;
        }
        // The console puts "dualstack." before a load balancer's own name.
        Name alias = set.aliasTarget() == null
                ? null
                : name(set.aliasTarget().dnsName().replaceFirst("(?i)^dualstack\\.", ""));
        contents.add(new Listing.RecordSet(
                owner,
                type,
                set.resourceRecords().stream()
                        .map(record -> Values.ofText(type, decimalEscapes(record.value())))
                        .sorted()
                        .toList(),
                alias));
    }

    private static Name name(String text) {
        return Name.of(decimalEscapes(text).replace("\\042", "*").replace("\\047", "/"));
    }

    /** Route 53 escapes in octal, where zone files do in decimal. */
    private static String decimalEscapes(String text) {
        return OCTAL.matcher(text)
                .replaceAll(escape -> String.format(Locale.ROOT, "\\\\%03d", Integer.parseInt(escape.group(1), 8)));
    }

    private static <T> T call(String action, Supplier<T> call) throws Unreadable {
        try {
            return call.get();
        } catch (AwsServiceException e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            throw new Unreadable(
                    code != null && code.startsWith("AccessDenied")
                            ? "access denied: the probe's role lacks route53:" + action
                            : "route53:" + action + " failed with " + (code == null ? "HTTP " + e.statusCode() : code),
                    e);
        } catch (SdkException e) {
            String message = String.valueOf(e.getMessage());
            throw new Unreadable(
                    message.startsWith("Unable to load credentials")
                            ? "no AWS credentials were found in the environment, the profile or the instance's role"
                            : "route53:" + action + " got no answer: " + message.replaceFirst(" \\(SDK Attempt.*", ""),
                    e);
        }
    }

    /** Made on first use, since loading the SDK takes longer than a whole check without it. */
    private synchronized Route53Client client() {
        if (client == null) {
            Route53ClientBuilder builder = Route53Client.builder()
                    .region(partition())
                    .credentialsProvider(
                            provider.profile() == null
                                    ? DefaultCredentialsProvider.builder().build()
                                    : ProfileCredentialsProvider.create(provider.profile()))
                    .httpClientBuilder(UrlConnectionHttpClient.builder()
                            .connectionTimeout(CONNECT_TIMEOUT)
                            .socketTimeout(CALL_TIMEOUT))
                    .overrideConfiguration(settings -> settings.apiCallTimeout(CALL_TIMEOUT));
            client = (provider.endpoint() == null ? builder : builder.endpointOverride(provider.endpoint())).build();
        }
        return client;
    }

    private Region partition() {
        String region = provider.regions().stream().findFirst().orElse("");
        if (region.startsWith("cn-")) {
            return Region.AWS_CN_GLOBAL;
        }
        return region.startsWith("us-gov-") ? Region.AWS_US_GOV_GLOBAL : Region.AWS_GLOBAL;
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
