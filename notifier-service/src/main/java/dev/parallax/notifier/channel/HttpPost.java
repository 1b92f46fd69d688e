package dev.parallax.notifier.channel;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import dev.parallax.core.config.Secret;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/**
 * Posts JSON once and judges the outcome. Reasons are built from fixed words, because both the messages of
 * exceptions and the error pages of servers may repeat the URL.
 */
public final class HttpPost {
    private static final Set<Integer> PASSING_REFUSALS = Set.of(408, 425, 429);
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z]{1,20}(_[a-z]{1,20}){1,6}");

    // HTTP/2 would add an h2c upgrade to plain requests, which some servers answer by dropping the body.
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    private final Duration timeLimit;

    public HttpPost(Duration timeLimit) {
        this.timeLimit = timeLimit;
    }

    public Attempt send(Secret url, Map<String, String> headers, String json) throws InterruptedException {
        CompletableFuture<HttpResponse<String>> response;
        try {
            response = client.sendAsync(request(url, headers, json), head -> new BodyStart());
        } catch (IllegalArgumentException e) {
            return new Attempt.Rejected("the receiver's URL is not a usable http or https URL");
        }
        try {
            return judge(response.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS), url);
        } catch (TimeoutException e) {
            return new Attempt.RetryAfter(Duration.ZERO, "no answer within " + timeLimit.toSeconds() + " s");
        } catch (ExecutionException e) {
            return new Attempt.RetryAfter(Duration.ZERO, describe(e));
        } finally {
            response.cancel(true);
        }
    }

    private static HttpRequest request(Secret url, Map<String, String> headers, String json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url.revealed()))
                .header("Content-Type", "application/json")
                .header("User-Agent", "Parallax")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        headers.forEach(request::header);
        return request.build();
    }

    private static Attempt judge(HttpResponse<String> response, Secret url) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return new Attempt.Delivered();
        }
        // A bare code, such as Slack's channel_not_found, is the one kind of body that is safe to repeat.
        String code = response.body().strip();
        boolean safe = ERROR_CODE.matcher(code).matches() && !url.revealed().contains(code);
        String reason = "HTTP " + status + (safe ? " " + code : "");
        if (status >= 500 || PASSING_REFUSALS.contains(status)) {
            return new Attempt.RetryAfter(
                    response.headers()
                            .firstValue("Retry-After")
                            .map(HttpPost::pause)
                            .orElse(Duration.ZERO),
                    reason);
        }
        return new Attempt.Rejected(status / 100 == 3 ? reason + ", and redirects are not followed" : reason);
    }

    /** Seconds or a date: RFC 9110, section 10.2.3. */
    private static Duration pause(String retryAfter) {
        if (retryAfter.matches("[0-9]{1,18}")) {
            return Duration.ofSeconds(Long.parseLong(retryAfter));
        }
        try {
            Instant end = DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from);
            return Comparators.max(Duration.ZERO, Duration.between(Instant.now(), end));
        } catch (DateTimeException e) {
            return Duration.ZERO;
        }
    }

    private static String describe(ExecutionException failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (causes.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
            return "the receiver's host name does not resolve";
        }
        if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
            return "cannot connect";
        }
        String kind = Throwables.getRootCause(failure).getClass().getSimpleName();
        return causes.stream().anyMatch(SSLException.class::isInstance)
                ? "TLS failed (" + kind + ")"
                : "no valid HTTP answer (" + kind + ")";
    }
}
