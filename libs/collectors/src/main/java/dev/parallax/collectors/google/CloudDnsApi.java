package dev.parallax.collectors.google;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.dns.Dns;
import com.google.api.services.dns.DnsScopes;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.GoogleCredentials;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.config.Provider;
import dev.parallax.core.config.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes Cloud DNS calls in one project, and tries again where that may help. */
final class CloudDnsApi {
    @FunctionalInterface
    interface Request<T> {
        T send(Dns dns) throws IOException;
    }

    private final Provider.CloudDns provider;
    private final ApiRetries retries;
    private @Nullable Dns client;

    CloudDnsApi(Provider.CloudDns provider, ApiRetries retries) {
        this.provider = provider;
        this.retries = retries;
    }

    String project() {
        return provider.project();
    }

    <T> T call(String permission, TaskContext context, Request<T> request) throws UnreadableApiException {
        return retries.of(() -> {
            context.giveWay();
            Dns dns = client();
            try {
                return Optional.ofNullable(request.send(dns)).orElseThrow(() -> incomplete(permission));
            } catch (GoogleJsonResponseException e) {
                throw refusal(permission, e);
            } catch (IOException e) {
                throw UnreadableApiException.passing(
                        permission + " got no answer: "
                                + String.valueOf(e.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""),
                        e);
            } catch (RuntimeException e) {
                // The client's parser has no one exception for JSON that breaks off.
                throw incomplete(permission);
            }
        });
    }

    private static UnreadableApiException incomplete(String permission) {
        return new UnreadableApiException(permission + " gave an incomplete reply");
    }

    static boolean isNotFound(UnreadableApiException failure) {
        return failure.getCause() instanceof GoogleJsonResponseException refusal && refusal.getStatusCode() == 404;
    }

    private UnreadableApiException refusal(String permission, GoogleJsonResponseException e) {
        int status = e.getStatusCode();
        List<String> reasons = Stream.ofNullable(e.getDetails())
                .flatMap(details -> Stream.ofNullable(details.getErrors()))
                .flatMap(List::stream)
                .map(GoogleJsonError.ErrorInfo::getReason)
                .toList();
        if (status == 429 || reasons.contains("rateLimitExceeded") || reasons.contains("userRateLimitExceeded")) {
            return UnreadableApiException.passing(
                    permission + " is throttled: something is using up the project's request quota", e);
        } else if (status >= 500) {
            return UnreadableApiException.passing(permission + " failed with HTTP " + status, e);
        } else if (reasons.contains("accessNotConfigured")) {
            return new UnreadableApiException(
                    "the Cloud DNS API is not enabled for project " + project()
                            + ", or for the credentials' quota project",
                    e);
        }
        return new UnreadableApiException(
                switch (status) {
                    case 401 -> "Google rejects the probe's credentials";
                    case 403 -> "access denied: the probe's account lacks " + permission + " in project " + project();
                    default -> permission + " failed with HTTP " + status + " in project " + project();
                },
                e);
    }

    /** Made on first use, since finding credentials may itself take a request. */
    private synchronized Dns client() throws UnreadableApiException {
        if (client == null) {
            HttpRequestInitializer credentials = credentials();
            Dns.Builder builder = new Dns.Builder(new NetHttpTransport(), GsonFactory.getDefaultInstance(), request -> {
                        credentials.initialize(request);
                        request.setConnectTimeout(
                                        (int) retries.timeout().dividedBy(2).toMillis())
                                .setReadTimeout((int) retries.timeout().toMillis());
                    })
                    .setApplicationName("parallax");
            if (provider.endpoint() != null) {
                builder.setRootUrl(provider.endpoint().toString().replaceFirst("(/dns/v1)?/*$", "/"));
            }
            client = builder.build();
        }
        return client;
    }

    private HttpRequestInitializer credentials() throws UnreadableApiException {
        Secret token = provider.accessToken();
        if (token != null) {
            return request -> request.getHeaders()
                    .setAuthorization("Bearer " + token.revealed().strip());
        }
        try {
            return new HttpCredentialsAdapter(
                    GoogleCredentials.getApplicationDefault().createScoped(DnsScopes.NDEV_CLOUDDNS_READONLY));
        } catch (IOException e) {
            throw new UnreadableApiException("no Application Default Credentials could be had: " + e.getMessage(), e);
        }
    }
}
