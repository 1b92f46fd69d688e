package dev.parallax.collectors.aws;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.parallax.collectors.provider.ApiRetries;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.config.Provider;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** The way into one account, which its APIs share: credentials, regions and connections. */
final class AwsAccount {
    private final Provider.Aws provider;
    private final ApiRetries retries;
    private final Queue<SdkAutoCloseable> opened = new ConcurrentLinkedQueue<>();
    private final Supplier<SdkHttpClient> http = Suppliers.memoize(this::connect);
    private final Supplier<AwsCredentialsProvider> own = Suppliers.memoize(this::ownCredentials);
    private final Supplier<StsClient> sts = Suppliers.memoize(this::openSts);
    private final Supplier<AwsCredentialsProvider> credentials = Suppliers.memoize(this::finalCredentials);

    AwsAccount(Provider.Aws provider, ApiRetries retries) {
        this.provider = provider;
        this.retries = retries;
    }

    Provider.Aws provider() {
        return provider;
    }

    ApiRetries retries() {
        return retries;
    }

    SdkHttpClient http() {
        return http.get();
    }

    AwsCredentialsProvider credentialsProvider() {
        return credentials.get();
    }

    /** Asked before each call, so that their failure is not blamed on that call's permission. */
    AwsCredentials credentials() throws UnreadableApiException {
        try {
            return credentials.get().resolveCredentials();
        } catch (AwsServiceException e) {
            if (provider.roleArn() != null) {
                throw AwsErrors.of("sts:AssumeRole on " + provider.roleArn(), e);
            }
            throw new UnreadableApiException("the AWS credentials were refused: " + AwsErrors.message(e), e);
        } catch (RuntimeException e) {
            String message = AwsErrors.message(e);
            throw new UnreadableApiException(
                    message.startsWith("Unable to load credentials")
                            ? "no AWS credentials were found in the environment, the profile or the instance's role"
                            : "no AWS credentials could be had%s: %s"
                                    .formatted(
                                            provider.profile() == null ? "" : " from profile " + provider.profile(),
                                            message),
                    e);
        }
    }

    /** The account's number, if the configuration or the credentials give it away. */
    Optional<String> knownId() throws UnreadableApiException {
        String role = provider.roleArn();
        return role == null
                ? credentials().accountId()
                : Splitter.on(':').splitToStream(role).skip(4).findFirst();
    }

    /** Needs no permission, but STS may be out of reach. */
    Optional<String> askId() {
        try {
            return Optional.ofNullable(sts.get().getCallerIdentity().account());
        } catch (SdkException e) {
            return Optional.empty();
        }
    }

    /** A region of the account's partition. */
    String homeRegion() {
        return provider.regions().stream()
                .findFirst()
                .orElseGet(() -> Partitions.regionFor(Strings.nullToEmpty(provider.roleArn())));
    }

    /** Where to look for something, given its region if that is known. Listed regions are the only ones called. */
    List<String> regionsFor(@Nullable String region) throws UnreadableApiException {
        if (region == null) {
            return provider.regions().isEmpty() ? List.of(homeRegion()) : provider.regions();
        }
        if (!provider.regions().isEmpty() && !provider.regions().contains(region)) {
            throw new UnreadableApiException(region + " is not among the provider's regions");
        }
        return List.of(region);
    }

    /** The SDK makes one attempt at a time, since each must wait for its turn at the {@link Route53RateLimit}. */
    <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends SdkAutoCloseable> C open(
            B builder, Region region, AwsCredentialsProvider signer) {
        builder.region(region)
                .credentialsProvider(signer)
                .httpClient(http())
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .apiCallTimeout(retries.timeout().multipliedBy(2)));
        if (provider.endpoint() != null) {
            builder.endpointOverride(provider.endpoint());
        }
        return keep(builder.build());
    }

    private SdkHttpClient connect() {
        return keep(UrlConnectionHttpClient.builder()
                .connectionTimeout(retries.timeout().dividedBy(2))
                .socketTimeout(retries.timeout())
                .build());
    }

    private AwsCredentialsProvider ownCredentials() {
        return provider.profile() == null
                ? keep(DefaultCredentialsProvider.builder().build())
                : keep(ProfileCredentialsProvider.create(provider.profile()));
    }

    private StsClient openSts() {
        return open(StsClient.builder(), Region.of(homeRegion()), own.get());
    }

    private AwsCredentialsProvider finalCredentials() {
        return provider.roleArn() == null
                ? own.get()
                : keep(StsAssumeRoleCredentialsProvider.builder()
                        .stsClient(sts.get())
                        .refreshRequest(
                                request -> request.roleArn(provider.roleArn()).roleSessionName("parallax"))
                        .build());
    }

    private <T extends SdkAutoCloseable> T keep(T resource) {
        opened.add(resource);
        return resource;
    }

    void close() {
        opened.forEach(SdkAutoCloseable::close);
    }
}
