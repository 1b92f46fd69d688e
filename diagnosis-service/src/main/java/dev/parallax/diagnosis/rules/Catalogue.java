package dev.parallax.diagnosis.rules;

import dev.parallax.diagnosis.rules.application.AaaaLookupFails;
import dev.parallax.diagnosis.rules.application.SearchPathAbort;
import dev.parallax.diagnosis.rules.application.SearchPathHijack;
import dev.parallax.diagnosis.rules.delegation.DelegationMismatch;
import dev.parallax.diagnosis.rules.delegation.DelegationMissing;
import dev.parallax.diagnosis.rules.delegation.DomainExpiring;
import dev.parallax.diagnosis.rules.delegation.DomainNotRegistered;
import dev.parallax.diagnosis.rules.delegation.DomainSuspended;
import dev.parallax.diagnosis.rules.delegation.DuplicateZone;
import dev.parallax.diagnosis.rules.delegation.GlueMismatch;
import dev.parallax.diagnosis.rules.delegation.LameDelegation;
import dev.parallax.diagnosis.rules.delegation.NameserverUnreachable;
import dev.parallax.diagnosis.rules.delegation.NameserversOutOfSync;
import dev.parallax.diagnosis.rules.delegation.RegistrarNsMismatch;
import dev.parallax.diagnosis.rules.dnssec.DnssecDsMismatch;
import dev.parallax.diagnosis.rules.dnssec.DnssecSignatureExpired;
import dev.parallax.diagnosis.rules.dnssec.DnssecSignatureExpiring;
import dev.parallax.diagnosis.rules.kubernetes.ClusterDnsDown;
import dev.parallax.diagnosis.rules.kubernetes.ClusterDnsMisconfigured;
import dev.parallax.diagnosis.rules.kubernetes.ClusterHostEntryMissing;
import dev.parallax.diagnosis.rules.kubernetes.ControllerCloudError;
import dev.parallax.diagnosis.rules.kubernetes.ControllerFilterExcludes;
import dev.parallax.diagnosis.rules.kubernetes.ControllerNotRunning;
import dev.parallax.diagnosis.rules.kubernetes.ControllerRbacDenied;
import dev.parallax.diagnosis.rules.kubernetes.RecordNotOwned;
import dev.parallax.diagnosis.rules.kubernetes.RecordStale;
import dev.parallax.diagnosis.rules.kubernetes.ServiceMissing;
import dev.parallax.diagnosis.rules.kubernetes.ServiceNotReady;
import dev.parallax.diagnosis.rules.parallax.Unexplained;
import dev.parallax.diagnosis.rules.parallax.VantageSilent;
import dev.parallax.diagnosis.rules.privatezone.ForwardingRuleOverridesZone;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneNotAttached;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneOnly;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneShadowsPublic;
import dev.parallax.diagnosis.rules.privatezone.VpcDnsDisabled;
import dev.parallax.diagnosis.rules.record.CnameLoop;
import dev.parallax.diagnosis.rules.record.DanglingAlias;
import dev.parallax.diagnosis.rules.record.EndpointFailing;
import dev.parallax.diagnosis.rules.record.LoadBalancerMissing;
import dev.parallax.diagnosis.rules.record.PlaceholderRecord;
import dev.parallax.diagnosis.rules.record.RecordInWrongZone;
import dev.parallax.diagnosis.rules.record.RecordMissing;
import dev.parallax.diagnosis.rules.record.UnexpectedAnswer;
import dev.parallax.diagnosis.rules.resolver.NegativeCache;
import dev.parallax.diagnosis.rules.resolver.ResolverInconsistent;
import dev.parallax.diagnosis.rules.resolver.ResolverLosesQueries;
import dev.parallax.diagnosis.rules.resolver.ResolverOverridesAnswer;
import dev.parallax.diagnosis.rules.resolver.ResolverRefuses;
import dev.parallax.diagnosis.rules.resolver.ResolverSlow;
import dev.parallax.diagnosis.rules.resolver.ResolverUnreachable;
import dev.parallax.diagnosis.rules.resolver.ResolverUpstreamFailure;
import dev.parallax.diagnosis.rules.resolver.StaleCache;
import dev.parallax.diagnosis.rules.resolver.TcpBlocked;
import java.util.List;
import java.util.Optional;

/** Every cause, in order of precedence: deeper causes first, so that their symptoms are not reported as well. */
public final class Catalogue {
    public static final List<Rule> RULES = List.of(
            new VantageSilent(),
            new ClusterDnsMisconfigured(),
            new ClusterDnsDown(),
            new VpcDnsDisabled(),
            new ResolverUnreachable(),
            new ForwardingRuleOverridesZone(),
            new DomainSuspended(),
            new DomainExpiring(),
            new DuplicateZone(),
            new RegistrarNsMismatch(),
            new DelegationMismatch(),
            new DelegationMissing(),
            new GlueMismatch(),
            new LameDelegation(),
            new NameserverUnreachable(),
            new DnssecDsMismatch(),
            new DnssecSignatureExpired(),
            new DnssecSignatureExpiring(),
            new NameserversOutOfSync(),
            new CnameLoop(),
            new ResolverInconsistent(),
            new ClusterHostEntryMissing(),
            new ServiceMissing(),
            new ServiceNotReady(),
            new PrivateZoneOnly(),
            new PrivateZoneNotAttached(),
            new PrivateZoneShadowsPublic(),
            new DomainNotRegistered(),
            new ControllerRbacDenied(),
            new ControllerNotRunning(),
            new ControllerCloudError(),
            new ControllerFilterExcludes(),
            new RecordNotOwned(),
            new RecordStale(),
            new ResolverRefuses(),
            new TcpBlocked(),
            new ResolverLosesQueries(),
            new ResolverUpstreamFailure(),
            new NegativeCache(),
            new ResolverOverridesAnswer(),
            new StaleCache(),
            new PlaceholderRecord(),
            new UnexpectedAnswer(),
            new RecordInWrongZone(),
            new DanglingAlias(),
            new LoadBalancerMissing(),
            new RecordMissing(),
            new ResolverSlow(),
            new SearchPathHijack(),
            new SearchPathAbort(),
            new AaaaLookupFails(),
            new EndpointFailing(),
            new Unexplained());

    public static final List<String> IDS = RULES.stream().map(Rule::id).toList();

    private Catalogue() {}

    public static Optional<Rule> rule(String cause) {
        return IDS.contains(cause) ? Optional.of(RULES.get(rank(cause))) : Optional.empty();
    }

    /** Lower is deeper. */
    public static int rank(String cause) {
        return IDS.indexOf(cause);
    }
}
