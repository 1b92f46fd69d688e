package dev.parallax.engine.rules;

import com.google.common.base.CaseFormat;
import dev.parallax.engine.evidence.ControllerEvidence;
import dev.parallax.engine.evidence.NameAtVantage;
import dev.parallax.engine.evidence.Symptom;
import dev.parallax.engine.evidence.VantageEvidence;
import dev.parallax.engine.evidence.ZoneEvidence;

/**
 * One cause. A rule is a pure function of evidence, and its class's name is its cause's id. It judges a zone, a
 * vantage, a controller or a name at a vantage, and then may hold while every lookup works; or one symptom that no earlier rule has
 * explained.
 */
public sealed interface Rule {
    /** When it holds, in one sentence. */
    String meaning();

    default String id() {
        return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_HYPHEN, getClass().getSimpleName());
    }

    default String runbook() {
        return "docs/causes/" + id() + ".md";
    }

    /** Whether it can be a mere aftereffect of another cause that has been repaired. */
    default boolean isAftereffect() {
        return false;
    }

    /** Whether it is expected, and so {@code info}, for a name whose cluster object is younger than the grace. */
    default boolean isExcusedByGrace() {
        return false;
    }

    non-sealed interface OfVantage extends Rule {
        /** Whether it holds only to explain errors and timeouts, so that it need not be asked when none is left. */
        default boolean explainsOnlyBreakdowns() {
            return false;
        }

        Verdict judge(VantageEvidence vantage);
    }

    non-sealed interface OfController extends Rule {
        Verdict judge(ControllerEvidence controller);
    }

    non-sealed interface OfZone extends Rule {
        Verdict judge(ZoneEvidence zone);
    }

    non-sealed interface OfLookup extends Rule {
        Verdict judge(NameAtVantage at);
    }

    non-sealed interface OfSymptom extends Rule {
        Verdict judge(Symptom symptom);
    }
}
