package dev.parallax.engine.evidence.cloud;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.core.fact.Registration;
import dev.parallax.engine.evidence.zone.ZoneEvidence;
import dev.parallax.engine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a domain's registration stands at one moment. */
public record RegistrationStatus(Name domain, Registration.Entry entry, Instant now) {
    public static final Duration NOTICE = Duration.ofDays(14);

    /** How long a registry lets a registrar take back a year that the owner has not paid for. */
    private static final Duration AUTO_RENEW_GRACE = Duration.ofDays(45);

    /** RFC 8056, section 2. The "prohibited" statuses are locks, which do no harm. */
    private static final Set<String> STOPPING =
            Set.of("client hold", "server hold", "redemption period", "pending restore", "pending delete");

    public static Optional<RegistrationStatus> of(ZoneEvidence zone) {
        return zone.evidence().providers(Heartbeat.Api.RDAP).isEmpty()
                        || !zone.name().equals(Suffixes.registeredDomain(zone.name()))
                ? Optional.empty()
                : zone.members().stream()
                        .flatMap(member -> new CloudView(member.name()).registrationStatus(zone.name()).stream())
                        .findFirst();
    }

    /** The statuses by which a registry takes a domain out of the DNS. */
    public List<String> stoppages() {
        return entry.statuses().stream().filter(STOPPING::contains).toList();
    }

    public boolean hasEnded() {
        return endsBefore(now);
    }

    public boolean endsSoon() {
        return !hasEnded() && endsBefore(now.plus(NOTICE));
    }

    private boolean endsBefore(Instant moment) {
        return end().filter(end -> end.isBefore(moment)).isPresent();
    }

    /** The registrar knows what was paid for. Its record is stale if the registry has kept the next year beyond the grace. */
    private Optional<Instant> end() {
        Optional<Instant> registry = Optional.ofNullable(entry.expiresAt());
        return Optional.ofNullable(entry.registrarExpiresAt())
                .filter(paid -> paid.plus(AUTO_RENEW_GRACE).isAfter(now)
                        || registry.filter(now::isBefore).isEmpty())
                .or(() -> registry);
    }

    /** Whether the registry shows a later year than the registrar: an unpaid renewal, or a stale record at the registrar. */
    public boolean isDisputed() {
        return entry.expiresAt() != null
                && end().filter(end -> end.plus(AUTO_RENEW_GRACE).isBefore(entry.expiresAt()))
                        .isPresent();
    }

    /** What else the dates may mean, unless the registrar and the registry agree. */
    public Optional<String> doubt() {
        if (isDisputed()) {
            return Optional.of(
                    "A registry adds a year by itself, paid or not. If the registrar's account shows the renewal as paid, its public record is just late.");
        }
        return entry.registrarExpiresAt() == null
                ? Optional.of(
                        "The registrar's own date is not known, and a registry can lag behind a paid renewal. The registrar's account shows which it is.")
                : Optional.empty();
    }

    /** Neither the registry nor the registrar gives a date, so an expiry cannot be seen coming. */
    public boolean lacksDate() {
        return end().isEmpty();
    }

    /** The weeks after an expiry, in which the registry has added a year that the owner may not have paid for. */
    public boolean isAutoRenewing() {
        return entry.statuses().contains("auto renew period");
    }

    boolean isWorrying() {
        return !stoppages().isEmpty() || hasEnded() || endsSoon() || isAutoRenewing();
    }

    public String registrar() {
        return entry.registrar() == null ? "the registrar" : "the registrar (" + entry.registrar() + ")";
    }

    public String describe() {
        return "The registry's RDAP service gives %s the status %s%s.%s"
                .formatted(
                        domain,
                        entry.statuses().isEmpty() ? "none" : Words.all(entry.statuses()),
                        entry.expiresAt() == null ? "" : ", and the expiry date " + day(entry.expiresAt()),
                        entry.registrarExpiresAt() == null
                                ? ""
                                : " The registrar's record gives the expiry date " + day(entry.registrarExpiresAt())
                                        + ".");
    }

    public String expiryDate() {
        return day(end().orElseThrow());
    }

    private static String day(Instant instant) {
        return instant.atOffset(ZoneOffset.UTC).toLocalDate().toString();
    }
}
