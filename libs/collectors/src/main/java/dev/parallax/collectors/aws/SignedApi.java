package dev.parallax.collectors.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignedRequest;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/**
 * Calls regional APIs with the SDK's signer and HTTP client alone. The SDK's modules for Resolver and Classic Load
 * Balancers are not available in its version here, and EC2's would add 27 MB for one call.
 */
final class SignedApi {
    private static final int LONGEST_REPLY = 8 << 20;

    private record Reply(int status, String body) {}

    private final AwsAccount account;

    SignedApi(AwsAccount account) {
        this.account = account;
    }

    /** A call in the query protocol. Empty if it fails with a code that ends in "NotFound". */
    Optional<XmlElement> query(
            String service, String version, String region, String action, Map<String, String> parameters)
            throws UnreadableApiException {
        String permission = service + ":" + action;
        String form = "Action=" + action + "&Version=" + version
                + parameters.entrySet().stream()
                        .map(pair -> "&" + pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                        .collect(joining());
        return account.retries().of(() -> {
            Reply reply = post(
                    service,
                    region,
                    permission,
                    Map.of("Content-Type", "application/x-www-form-urlencoded; charset=utf-8"),
                    form);
            Optional<XmlElement> xml = XmlElement.parse(reply.body);
            if (reply.status == 200) {
                return Optional.of(xml.orElseThrow(() -> AwsErrors.incomplete(permission)));
            }
            String code = xml.flatMap(
                            error -> error.text("Error", "Code").or(() -> error.text("Errors", "Error", "Code")))
                    .orElse("");
            if (code.endsWith("NotFound")) {
                return Optional.empty();
            }
            throw AwsErrors.of(permission, reply.status, code);
        });
    }

    /** A call to Route 53 Resolver, in the JSON protocol. */
    JsonNode resolver(String region, String action, JsonNode request) throws UnreadableApiException {
        String permission = "route53resolver:" + action;
        return account.retries().of(() -> {
            Reply reply = post(
                    "route53resolver",
                    region,
                    permission,
                    Map.of("Content-Type", "application/x-amz-json-1.1", "X-Amz-Target", "Route53Resolver." + action),
                    request.toString());
            Optional<JsonNode> json = json(reply.body);
            if (reply.status == 200) {
                return json.orElseThrow(() -> AwsErrors.incomplete(permission));
            }
            throw AwsErrors.of(
                    permission,
                    reply.status,
                    json.map(error -> error.path("__type").asText().replaceFirst(".*#", ""))
                            .orElse(""));
        });
    }

    private static Optional<JsonNode> json(String body) {
        try {
            return Optional.of(Json.read(body, JsonNode.class));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Reply post(String service, String region, String permission, Map<String, String> headers, String body)
            throws UnreadableApiException {
        AwsCredentialsIdentity credentials = account.credentials();
        SdkHttpRequest.Builder request =
                SdkHttpRequest.builder().method(SdkHttpMethod.POST).uri(endpoint(service, region));
        headers.forEach(request::putHeader);
        SignedRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(credentials)
                        .request(request.build())
                        .payload(ContentStreamProvider.fromUtf8String(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region));
        try {
            HttpExecuteResponse response = account.http()
                    .prepareRequest(HttpExecuteRequest.builder()
                            .request(signed.request())
                            .contentStreamProvider(signed.payload().orElseThrow())
                            .build())
                    .call();
            try (InputStream stream =
                    response.responseBody().map(InputStream.class::cast).orElseGet(InputStream::nullInputStream)) {
                return new Reply(
                        response.httpResponse().statusCode(), new String(stream.readNBytes(LONGEST_REPLY), UTF_8));
            }
        } catch (IOException | UncheckedIOException e) {
            throw AwsErrors.noAnswer(permission, e);
        }
    }

    private URI endpoint(String service, String region) throws UnreadableApiException {
        // It becomes part of the host that gets signed requests.
        if (!region.matches("[a-z0-9-]+")) {
            throw new UnreadableApiException(region + " is not an AWS region");
        }
        return Objects.requireNonNullElseGet(account.provider().endpoint(), () -> Partitions.endpoint(service, region));
    }
}
