package dev.parallax.diagnosis.rules;

import dev.parallax.diagnosis.rules.delegation.DelegationMismatch;
import dev.parallax.diagnosis.rules.delegation.DelegationMissing;
import dev.parallax.diagnosis.rules.delegation.LameDelegation;
import dev.parallax.diagnosis.rules.delegation.RegistrarNsMismatch;
import dev.parallax.diagnosis.rules.parallax.Unexplained;
import dev.parallax.diagnosis.rules.parallax.VantageSilent;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneNotAttached;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneOnly;
import dev.parallax.diagnosis.rules.privatezone.PrivateZoneShadowsPublic;
import dev.parallax.diagnosis.rules.record.DanglingAlias;
import dev.parallax.diagnosis.rules.record.PlaceholderRecord;
import dev.parallax.diagnosis.rules.record.RecordMissing;
import dev.parallax.diagnosis.rules.record.UnexpectedAnswer;
import dev.parallax.diagnosis.rules.resolver.NegativeCache;
import dev.parallax.diagnosis.rules.resolver.ResolverUnreachable;
import java.util.List;
import java.util.Optional;

/** Every cause, in order of precedence: deeper causes first, so that their symptoms are not reported as well. */
public final class Catalogue {
    public static final List<Rule> RULES = List.of(
            new VantageSilent(),
            new ResolverUnreachable(),
            new RegistrarNsMismatch(),
            new DelegationMismatch(),
            new DelegationMissing(),
            new LameDelegation(),
            new PrivateZoneOnly(),
            new PrivateZoneNotAttached(),
            new PrivateZoneShadowsPublic(),
            new NegativeCache(),
            new PlaceholderRecord(),
            new UnexpectedAnswer(),
            new DanglingAlias(),
            new RecordMissing(),
            new Unexplained());

    private static final List<String> IDS = RULES.stream().map(Rule::id).toList();

    private Catalogue() {}

    public static Optional<Rule> rule(String cause) {
        return IDS.contains(cause) ? Optional.of(RULES.get(rank(cause))) : Optional.empty();
    }

    /** Lower is deeper. */
    public static int rank(String cause) {
        return IDS.indexOf(cause);
    }
}
