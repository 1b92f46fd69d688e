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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** How a domain's registration stands at one moment. */
public record RegistrationStatus(Name domain, Registration.Entry entry, Instant now) {
    public static final Duration NOTICE = Duration.ofDays(14);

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
        return entry.expiresAt() != null && entry.expiresAt().isBefore(moment);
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
        return "The registry's RDAP service gives %s the status %s%s."
                .formatted(
                        domain,
                        entry.statuses().isEmpty() ? "none" : Words.all(entry.statuses()),
                        entry.expiresAt() == null ? "" : ", and the expiry date " + expiryDate());
    }

    public String expiryDate() {
        return Objects.requireNonNull(entry.expiresAt())
                .atOffset(ZoneOffset.UTC)
                .toLocalDate()
                .toString();
    }
}
