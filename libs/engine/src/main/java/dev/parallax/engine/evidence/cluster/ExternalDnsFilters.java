package dev.parallax.engine.evidence.cluster;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Claim;
import dev.parallax.core.fact.Controller;
import dev.parallax.core.fact.HostedZone;
import dev.parallax.engine.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** external-dns's filters, applied to one object's name as external-dns applies them. */
record ExternalDnsFilters(Controller controller, Claim claim, WantedName name) {

    private static final Map<String, HostedZone.Cloud> CLOUDS =
            Map.of("aws", HostedZone.Cloud.ROUTE_53, "google", HostedZone.Cloud.CLOUD_DNS);

    static Optional<HostedZone.Cloud> cloudOf(Controller controller) {
        return controller.value("provider").map(CLOUDS::get);
    }

    /** The switch under which it does not read that place of an object. */
    static Optional<String> switchThatSkips(String place) {
        return switch (place) {
            case Claim.RULES -> Optional.of("ignore-ingress-rules-spec");
            case Claim.TLS -> Optional.of("ignore-ingress-tls-spec");
            case Claim.SPEC -> Optional.empty();
            default -> Optional.of("ignore-hostname-annotation");
        };
    }

    Optional<FilterExclusion> exclusion() {
        return Stream.<Supplier<Optional<FilterExclusion>>>of(
                        this::byNamespace,
                        this::byPlaces,
                        this::byMarker,
                        this::byTargetPrefix,
                        this::byServiceType,
                        this::bySelector,
                        this::byDomain,
                        this::byZone)
                .flatMap(filter -> filter.get().stream())
                .findFirst();
    }

    private Optional<FilterExclusion> byNamespace() {
        List<String> namespaces = controller.values("namespace");
        return namespaces.isEmpty() || namespaces.contains(claim.namespace())
                ? Optional.empty()
                : Optional.of(FilterExclusion.because("--namespace=%s leaves out namespace %s"
                        .formatted(String.join(",", namespaces), claim.namespace())));
    }

    /** One place that it reads is enough. */
    private Optional<FilterExclusion> byPlaces() {
        List<String> places = claim.namedIn().isEmpty()
                ? Stream.ofNullable(claim.annotation()).toList()
                : claim.namedIn();
        List<FilterExclusion> exclusions =
                places.stream().flatMap(place -> byPlace(place).stream()).toList();
        return exclusions.stream().findFirst().filter(unused -> exclusions.size() == places.size());
    }

    private Optional<FilterExclusion> byPlace(String place) {
        boolean inSpec = place.startsWith(Claim.SPEC);
        Optional<String> skipping = switchThatSkips(place).filter(controller::isOn);
        if (skipping.isPresent()) {
            return Optional.of(FilterExclusion.because("--%s skips %s"
                    .formatted(skipping.get(), inSpec ? "the hosts in " + place : "the annotation " + place)));
        }
        return inSpec
                ? Optional.empty()
                : byPrefix(
                        place,
                        claim.annotations().getOrDefault(place, claim.name().text()));
    }

    private Optional<FilterExclusion> byPrefix(String key, String value) {
        List<String> prefixes = prefixes();
        return prefixes.isEmpty() || prefixes.stream().anyMatch(key::startsWith)
                ? Optional.empty()
                : Optional.of(new FilterExclusion(
                        "annotation prefix is %s (image %s), so it does not read %s"
                                .formatted(prefixes.get(0), controller.image(), key),
                        null,
                        prefixes.get(0) + key.substring(key.indexOf('/') + 1) + "=" + value));
    }

    private Optional<FilterExclusion> byMarker() {
        return prefixes().stream()
                .limit(1)
                .map(prefix -> prefix + "controller")
                .filter(marker -> !claim.annotations()
                        .getOrDefault(marker, "dns-controller")
                        .equals("dns-controller"))
                .findFirst()
                .map(marker -> new FilterExclusion(
                        "objects are only those without the annotation %s=%s"
                                .formatted(marker, claim.annotations().get(marker)),
                        null,
                        marker + "-"));
    }

    /** An Ingress without an address has only its annotation for a target. */
    private Optional<FilterExclusion> byTargetPrefix() {
        Claim.Retargeting retargeting = claim.retargeting();
        if (retargeting == null
                || claim.kind() != Claim.Kind.INGRESS
                || !new ExternalDnsSettings(controller).targets(claim).isEmpty()) {
            return Optional.empty();
        }
        return Stream.of(Claim.EXTERNAL_DNS, Claim.EXTERNAL_DNS_LEGACY)
                .filter(retargeting.byPrefix()::containsKey)
                .findFirst()
                .flatMap(prefix -> byPrefix(
                        prefix + "target",
                        String.join(",", retargeting.byPrefix().getOrDefault(prefix, List.of()))));
    }

    private Optional<FilterExclusion> byServiceType() {
        String given = claim.serviceType();
        if (given == null) {
            return Optional.empty();
        }
        String type = given.equals(Claim.HEADLESS) ? "ClusterIP" : given;
        List<String> types = controller.values("service-type-filter");
        if (!types.isEmpty() && !types.contains(type)) {
            return Optional.of(new FilterExclusion(
                    "--service-type-filter is %s, which leaves out %s Services".formatted(Words.all(types), type),
                    "--service-type-filter=" + type,
                    null));
        }
        boolean needsSwitch = given.equals("ClusterIP")
                && claim.retargeting() == null
                && claim.namedIn().stream().noneMatch(place -> place.endsWith("internal-hostname"));
        return needsSwitch && controller.isOff("publish-internal-services")
                ? Optional.of(new FilterExclusion(
                        "flags lack --publish-internal-services, without which a ClusterIP Service gets no record",
                        "--publish-internal-services",
                        null))
                : Optional.empty();
    }

    private List<String> prefixes() {
        return new ExternalDnsSettings(controller).prefixes();
    }

    private Optional<FilterExclusion> bySelector() {
        List<String> classes = controller.values("ingress-class");
        if (claim.kind() == Claim.Kind.INGRESS
                && !classes.isEmpty()
                && (claim.ingressClass() == null || !classes.contains(claim.ingressClass()))) {
            return Optional.of(new FilterExclusion(
                    "--ingress-class=%s leaves out %s"
                            .formatted(
                                    String.join(",", classes),
                                    claim.ingressClass() == null
                                            ? "Ingresses without a class"
                                            : "class " + claim.ingressClass()),
                    claim.ingressClass() == null ? null : "--ingress-class=" + claim.ingressClass(),
                    null));
        }
        return controller
                .value("annotation-filter")
                .filter(selector -> !LabelSelector.matches(selector, claim.annotations()))
                .map(selector -> new FilterExclusion(
                        "--annotation-filter=" + selector + " does not match the object",
                        null,
                        selector.matches("[^,!=()\\s]+=[^,=]+") ? selector : null))
                .or(() -> controller
                        .value("label-filter")
                        .filter(selector -> !LabelSelector.matches(selector, claim.labels()))
                        .map(selector ->
                                FilterExclusion.because("--label-filter=" + selector + " does not match the object")));
    }

    private Optional<FilterExclusion> byDomain() {
        Optional<String> only = controller.value("regex-domain-filter");
        Optional<String> except = controller.value("regex-domain-exclusion");
        if (only.isPresent()
                || except.isPresent()
                || (controller.flags().containsKey("regex-domain-filter")
                        && !controller.knows("regex-domain-filter"))) {
            // These take the place of the plain filters.
            return except.filter(regex -> finds(regex).orElse(false))
                    .map(regex -> FilterExclusion.because("--regex-domain-exclusion=" + regex + " matches the name"))
                    .or(() -> only.filter(regex -> !finds(regex).orElse(true))
                            .map(regex -> FilterExclusion.because(
                                    "--regex-domain-filter=" + regex + " does not match the name")));
        }
        List<String> filters = domains("domain-filter");
        if (!filters.isEmpty() && filters.stream().noneMatch(filter -> covers(filter, claim.name()))) {
            Name zone = name.listedZones().stream()
                    .findFirst()
                    .map(HostedZone::name)
                    .or(name::tracedZone)
                    .orElse(Suffixes.registeredDomain(claim.name()));
            return Optional.of(new FilterExclusion(
                    "--domain-filter is %s, which does not cover the name".formatted(Words.all(filters)),
                    "--domain-filter=" + zone,
                    null,
                    true));
        }
        return domains("exclude-domains").stream()
                .filter(filter -> covers(filter, claim.name()))
                .findFirst()
                .map(filter -> FilterExclusion.because("--exclude-domains=" + filter + " covers the name"));
    }

    /** The filters pick zones too, and a name whose every zone is left out has nowhere to go. */
    private Optional<FilterExclusion> byZone() {
        List<HostedZone> zones = name.listedZones().stream()
                .filter(zone -> controller.value("provider").isEmpty()
                        || cloudOf(controller).equals(Optional.of(zone.cloud())))
                .toList();
        List<FilterExclusion> exclusions =
                zones.stream().flatMap(zone -> exclusionOf(zone).stream()).toList();
        if (!zones.isEmpty()) {
            return exclusions.size() == zones.size() ? Optional.of(exclusions.get(0)) : Optional.empty();
        }
        return name.tracedZone()
                .filter(unused -> name.isExpectedOutside())
                .flatMap(zone -> byFilterBelowApex(zone, "zone " + zone));
    }

    private Optional<FilterExclusion> exclusionOf(HostedZone zone) {
        List<String> ids = controller.values("zone-id-filter");
        if (!ids.isEmpty()
                && ids.stream()
                        .noneMatch(id -> zone.id().endsWith(id.replace("/hostedzone/", ""))
                                || id.chars().allMatch(Character::isDigit))) {
            return Optional.of(new FilterExclusion(
                    "--zone-id-filter is %s, which leaves out %s".formatted(Words.all(ids), Words.zone(zone)),
                    "--zone-id-filter=" + zone.id(),
                    null));
        }
        return Stream.of("aws-zone-type", "google-zone-visibility")
                .flatMap(flag -> controller
                        .value(flag)
                        .filter(type -> type.equals(zone.isPrivate() ? "public" : "private"))
                        .map(type -> FilterExclusion.because(
                                "--%s=%s leaves out %s".formatted(flag, type, Words.zone(zone))))
                        .stream())
                .findFirst()
                .or(() -> byFilterBelowApex(zone.name(), Words.zone(zone)));
    }

    private Optional<FilterExclusion> byFilterBelowApex(Name zone, String title) {
        List<String> filters = domains("domain-filter");
        boolean aws = cloudOf(controller).equals(Optional.of(HostedZone.Cloud.ROUTE_53));
        return cloudOf(controller).isEmpty()
                        || filters.isEmpty()
                        || controller.value("regex-domain-filter").isPresent()
                        || (aws && !controller.isOff("aws-zone-match-parent"))
                        || filters.stream().anyMatch(filter -> covers(filter, zone))
                ? Optional.empty()
                : Optional.of(new FilterExclusion(
                        "--domain-filter is %s, which lies below %s and so leaves that zone out"
                                .formatted(Words.all(filters), title),
                        aws ? "--aws-zone-match-parent" : "--domain-filter=" + zone,
                        null,
                        true));
    }

    private List<String> domains(String flag) {
        return controller.values(flag).stream()
                .flatMap(Splitter.on(CharMatcher.anyOf(",\n")).trimResults().omitEmptyStrings()::splitToStream)
                .toList();
    }

    /** With a leading dot, a filter covers subdomains alone. */
    private static boolean covers(String filter, Name name) {
        return filter.startsWith(".") ? name.isBelow(Name.of(filter.substring(1))) : name.isWithin(Name.of(filter));
    }

    /** Empty if it is Go's syntax and not Java's. */
    private Optional<Boolean> finds(String regex) {
        try {
            return Optional.of(
                    Pattern.compile(regex).matcher(claim.name().text()).find());
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
    }
}
