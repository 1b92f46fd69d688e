package dev.parallax.engine.evidence.cluster;

import com.google.common.base.Splitter;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Kubernetes's selector syntax, as controllers' filters take it. A term that is not understood excludes nothing. */
final class LabelSelector {
    private static final Splitter TERMS =
            Splitter.onPattern(",(?![^(]*\\))").trimResults().omitEmptyStrings();
    private static final Pattern TERM =
            Pattern.compile("(!?)\\s*([\\w./-]+)\\s*(?:(==?|!=)\\s*(\\S*)|\\s(in|notin)\\s*\\((.*)\\))?");

    private LabelSelector() {}

    static boolean matches(String selector, Map<String, String> labels) {
        return TERMS.splitToStream(selector)
                .map(TERM::matcher)
                .filter(Matcher::matches)
                .allMatch(term -> holds(term, labels.get(term.group(2))));
    }

    private static boolean holds(Matcher term, @Nullable String value) {
        if (term.group(3) != null) {
            return term.group(4).equals(value) != term.group(3).equals("!=");
        }
        if (term.group(5) != null) {
            return (value != null
                            && Splitter.on(',')
                                    .trimResults()
                                    .splitToList(term.group(6))
                                    .contains(value))
                    == term.group(5).equals("in");
        }
        return (value != null) == term.group(1).isEmpty();
    }
}
