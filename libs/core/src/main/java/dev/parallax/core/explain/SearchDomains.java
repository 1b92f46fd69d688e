package dev.parallax.core.explain;

import dev.parallax.core.dns.Name;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A resolver's log shows each candidate of a search list. This finds the name that the application asked for. */
final class SearchDomains {
    /**
     * A search domain of pods or cloud hosts.
     *
     * @param ownLabels how many labels its own names can have before it, as in pod.service
     */
    private record Domain(Pattern suffix, int ownLabels) {
        Domain(String suffix, int ownLabels) {
            this(Pattern.compile("\\." + suffix + "$"), ownLabels);
        }
    }

    private static final List<Domain> DOMAINS = List.of(
            // Any label before svc is a namespace, except one that far more often ends a name.
            new Domain("(?!(?:com|net|org|io|edu|gov|uk|au|jp|br|nz|za|local)\\.)[^.]++\\.svc\\.cluster\\.local", 2),
            new Domain("svc\\.cluster\\.local", 3),
            new Domain("(?<!\\.svc\\.|\\.pod\\.)cluster\\.local", 1),
            new Domain("(?:ec2|[^.]++\\.compute|google|c\\.[^.]++)\\.internal", 2));

    private SearchDomains() {}

    static Name removeFrom(Name name) {
        for (Domain domain : DOMAINS) {
            Matcher suffix = domain.suffix.matcher(name.text());
            if (suffix.find()) {
                Name asked = Name.of(name.text().substring(0, suffix.start()));
                if (isComplete(asked, domain.ownLabels)) {
                    return asked;
                }
            }
        }
        return name;
    }

    /** Namespaces are called dev, app and test, so an ending alone decides only if it is a usual one. */
    private static boolean isComplete(Name asked, int ownLabels) {
        List<String> labels = asked.labels();
        String last = labels.get(labels.size() - 1);
        long plain = labels.stream().filter(label -> !label.startsWith("_")).count();
        return labels.size() > 1 && (Hosts.isUsualEnding(last) || (plain > ownLabels && Hosts.isEnding(last)));
    }
}
