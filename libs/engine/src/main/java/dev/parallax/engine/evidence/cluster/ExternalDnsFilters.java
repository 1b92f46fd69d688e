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
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** external-dns's filters, applied to one object's name as external-dns applies them. */
record ExternalDnsFilters(Controller controller, Claim claim, WantedName name) {
    private static final Pattern VERSION = Pattern.compile(":v?0\\.(\\d+)\\.");
    /** The release that dropped "alpha" from the annotations, without a fallback. */
    private static final int NEW_PREFIX_FROM = 22;

    Optional<FilterExclusion> exclusion() {
        return Stream.<Supplier<Optional<FilterExclusion>>>of(
                        this::byNamespace, this::byAnnotation, this::bySelector, this::byDomain, this::byZone)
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

    private Optional<FilterExclusion> byAnnotation() {
        Optional<String> prefix = prefix();
        String key = claim.annotation();
        if (key != null && isOn("ignore-hostname-annotation")) {
            return Optional.of(FilterExclusion.because("--ignore-hostname-annotation skips the annotation " + key));
        }
        if (key != null
                && prefix.isPresent()
                && !key.startsWith(prefix.get())
                && !isOn("enable-legacy-annotation-prefix")) {
            String right = prefix.get() + key.substring(key.indexOf('/') + 1);
            return Optional.of(new FilterExclusion(
                    "annotation prefix is %s (image %s), so it does not read %s"
                            .formatted(prefix.get(), controller.image(), key),
                    null,
                    right + "="
                            + claim.annotations().getOrDefault(key, claim.name().text())));
        }
        return prefix.map(known -> known + "controller")
                .filter(marker -> !claim.annotations()
                        .getOrDefault(marker, "dns-controller")
                        .equals("dns-controller"))
                .map(marker -> new FilterExclusion(
                        "objects are only those without the annotation %s=%s"
                                .formatted(marker, claim.annotations().get(marker)),
                        null,
                        marker + "-"));
    }

    /** Empty if neither a flag nor the image's tag tells. */
    private Optional<String> prefix() {
        Matcher version = VERSION.matcher(controller.knows("annotation-prefix") ? controller.image() : "");
        return controller
                .value("annotation-prefix")
                .or(() -> version.find()
                        ? Optional.of(
                                version.group(1).length() > 4 || Integer.parseInt(version.group(1)) >= NEW_PREFIX_FROM
                                        ? Claim.EXTERNAL_DNS
                                        : Claim.EXTERNAL_DNS_LEGACY)
                        : Optional.empty());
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
        if (only.isPresent() || except.isPresent() || !controller.knows("regex-domain-filter")) {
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
        List<HostedZone> zones = name.listedZones();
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
        boolean aws = controller.value("provider").filter("aws"::equals).isPresent();
        boolean picksZones =
                aws || controller.value("provider").filter("google"::equals).isPresent();
        return !picksZones
                        || filters.isEmpty()
                        || controller.value("regex-domain-filter").isPresent()
                        || isOn("aws-zone-match-parent")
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

    private boolean isOn(String flag) {
        return controller.value(flag).filter("true"::equals).isPresent();
    }
}
