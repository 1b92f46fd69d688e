package dev.parallax.engine.evidence.cluster;

import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Controller;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one external-dns makes of an object's annotations and targets, which depends on its flags and its release. */
record ExternalDnsSettings(Controller controller) {
    private static final Pattern VERSION = Pattern.compile("external-dns[^/]*:v?0\\.(\\d{1,3})\\.");
    /** The release that dropped "alpha" from the annotations, without a fallback. */
    private static final int NEW_PREFIX_FROM = 22;
    /** From this release on, an object's own targets win over --default-targets. */
    private static final int OWN_TARGETS_FROM = 18;

    private static final String PROXIED = "cloudflare-proxied";
    private static final String DEFAULT_TARGETS = "default-targets";
    private static final String FORCE = "force-default-targets";
    private static final String LEGACY = "enable-legacy-annotation-prefix";

    /** The annotation prefixes that it reads, its own first. None if neither a flag nor the image's tag tells. */
    List<String> prefixes() {
        Optional<String> own = controller
                .value("annotation-prefix")
                .or(() -> minorVersion()
                        .filter(unused -> controller.knows("annotation-prefix"))
                        .map(minor -> minor >= NEW_PREFIX_FROM ? Claim.EXTERNAL_DNS : Claim.EXTERNAL_DNS_LEGACY));
        return own.map(prefix ->
                        controller.isOff(LEGACY) ? List.of(prefix) : List.of(prefix, Claim.EXTERNAL_DNS_LEGACY))
                .orElse(List.of());
    }

    private Optional<Integer> minorVersion() {
        Matcher version = VERSION.matcher(controller.image());
        return version.find() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
    }

    /** Whether the record that it writes may differ from what the object says. */
    boolean mayAlter(Claim claim) {
        return claim.retargeting() != null
                || controller.flags().containsKey(DEFAULT_TARGETS)
                || controller.flags().containsKey(PROXIED);
    }

    /** What it writes. None if the object gives it nothing. */
    List<String> targets(Claim claim) {
        List<String> own = ownTargets(claim);
        return !own.isEmpty() && replacesTargets() && !defaultTargets().isEmpty() ? defaultTargets() : own;
    }

    private List<String> ownTargets(Claim claim) {
        Claim.Retargeting retargeting = claim.retargeting();
        return retargeting == null || prefixes().isEmpty()
                ? claim.targets()
                : prefixes().stream()
                        .flatMap(prefix ->
                                Stream.ofNullable(retargeting.byPrefix().get(prefix)))
                        .findFirst()
                        .orElse(retargeting.otherwise());
    }

    private List<String> defaultTargets() {
        return controller.values(DEFAULT_TARGETS).stream()
                .map(target -> target.toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
                .toList();
    }

    private boolean replacesTargets() {
        return controller.isOn(FORCE)
                || minorVersion().filter(minor -> minor < OWN_TARGETS_FROM).isPresent();
    }

    private boolean keepsTargets() {
        return controller.isOff(FORCE)
                && minorVersion().filter(minor -> minor >= OWN_TARGETS_FROM).isPresent();
    }

    /** Whether no answer can be compared with {@link #targets}: Cloudflare gives its own, or the targets are not known. */
    boolean hidesTargets(Claim claim) {
        boolean unclearDefaults = controller.flags().containsKey(DEFAULT_TARGETS)
                && !keepsTargets()
                && !(replacesTargets() && controller.knows(DEFAULT_TARGETS));
        Optional<Boolean> annotated = (prefixes().isEmpty()
                        ? List.of(Claim.EXTERNAL_DNS, Claim.EXTERNAL_DNS_LEGACY)
                        : prefixes())
                .stream()
                        .flatMap(prefix -> Stream.ofNullable(claim.annotations().get(prefix + PROXIED)))
                        .findFirst()
                        .map(Boolean::parseBoolean);
        return unclearDefaults
                || (mayUseCloudflare()
                        && annotated.orElse(controller.flags().containsKey(PROXIED) && !controller.isOff(PROXIED)));
    }

    /** Whether a setting that is not read could make it write another record than {@link #targets}. */
    boolean mayRedirectUnseen() {
        return (!controller.knows(DEFAULT_TARGETS) && !keepsTargets())
                || (mayUseCloudflare() && !controller.knows(PROXIED));
    }

    private boolean mayUseCloudflare() {
        return controller.value("provider").map("cloudflare"::equals).orElse(true);
    }
}
