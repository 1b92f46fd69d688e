package dev.parallax.collectors.aws;

import java.net.URI;
import java.util.Comparator;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;

/** What differs between AWS's partitions, such as China's and the European Sovereign Cloud, as the SDK knows it. */
final class Partitions {
    private Partitions() {}

    static URI endpoint(String service, String region) {
        return URI.create("https://%s.%s.%s/"
                .formatted(
                        service, region, PartitionMetadata.of(Region.of(region)).dnsSuffix()));
    }

    /** The region for the partition's global services, such as Route 53. */
    static Region global(String region) {
        Region global = Region.of(of(region) + "-global");
        return global.isGlobalRegion() ? global : Region.of(region);
    }

    /** A region of the partition that the ARN names, or else of the commercial one. */
    static String regionFor(String arn) {
        return Region.regions().stream()
                .filter(region -> !region.isGlobalRegion())
                .map(Region::id)
                .filter(region -> !arn.startsWith("arn:aws:") && arn.startsWith("arn:" + of(region) + ":"))
                .max(Comparator.naturalOrder())
                .orElse(Region.US_EAST_1.id());
    }

    /** Whether the text names a known region, in the same partition as that one. */
    static boolean isRegionBeside(String text, String region) {
        return Region.regions().stream().anyMatch(known -> known.id().equals(text)) && of(text).equals(of(region));
    }

    private static String of(String region) {
        return PartitionMetadata.of(Region.of(region)).id();
    }
}
