package dev.parallax.collectors.provider;

import java.time.Duration;

/**
 * How fast providers' APIs are called.
 *
 * @param quotaWindow how long a call counts against a quota of calls per second; zero lifts such quotas
 */
public record ApiPace(ApiRetries retries, Duration quotaWindow) {
    public static final ApiPace STANDARD = new ApiPace(ApiRetries.STANDARD, Duration.ofSeconds(1));
}
