package dev.parallax.core.dns;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name that AWS gives to a load balancer.
 *
 * @param own the name as AWS lists it, without a prefix for dual stack or an availability zone
 * @param mayBeClassic false for the form that only Network Load Balancers have
 */
public record LoadBalancerName(Name own, String region, boolean mayBeClassic) {
    private static final String REGION = "([a-z]+(?:-[a-z]+)+-\\d+)";
    private static final Pattern FORM = Pattern.compile(
            "(?:[^.]+\\.)*([^.]+\\.(?:" + REGION + "\\.elb|elb\\." + REGION + ")\\.amazonaws\\.(?:com|com\\.cn|eu))");

    public static Optional<LoadBalancerName> of(Name name) {
        Matcher form = FORM.matcher(name.text());
        if (!form.matches()) {
            return Optional.empty();
        }
        boolean regionFirst = form.group(2) != null;
        return Optional.of(new LoadBalancerName(Name.of(form.group(1)), form.group(regionFirst ? 2 : 3), regionFirst));
    }
}
