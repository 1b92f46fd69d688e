package dev.parallax.probe.aws;

import com.google.common.base.Suppliers;
import dev.parallax.probe.provider.Errand;
import dev.parallax.probe.provider.Unreadable;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.route53.Route53Client;
import software.amazon.awssdk.services.route53.model.NoSuchHostedZoneException;

/** Makes Route 53 calls at the account's pace, and tries again where that may help. */
final class Route53Api {
    private final Account account;
    private final boolean onlyAccount;
    private final Duration paceWindow;
    private final Supplier<Route53Client> client = Suppliers.memoize(this::open);
    private @Nullable Pace pace;

    Route53Api(Account account, boolean onlyAccount, Duration paceWindow) {
        this.account = account;
        this.onlyAccount = onlyAccount;
        this.paceWindow = paceWindow;
    }

    <T> T call(String action, Errand errand, Function<Route53Client, T> call) throws Unreadable {
        return account.retries().of(() -> {
            errand.giveWay();
            account.credentials();
            Route53Client route53 = client.get();
            return pace().make(() -> {
                try {
                    return call.apply(route53);
                } catch (NoSuchHostedZoneException e) {
                    throw new Unreadable("the hosted zone is gone", e);
                } catch (AwsServiceException e) {
                    throw Failures.of("route53:" + action, e);
                } catch (SdkException e) {
                    throw Failures.noAnswer("route53:" + action, e);
                }
            });
        });
    }

    static boolean isZoneGone(Unreadable failure) {
        return failure.getCause() instanceof NoSuchHostedZoneException;
    }

    /** Providers whose accounts cannot be told apart share one pace. */
    private Pace pace() throws Unreadable {
        if (pace == null) {
            String id = onlyAccount ? "" : account.knownId().or(account::askId).orElse("");
            pace = Pace.of(account.provider().endpoint() + " " + id, paceWindow);
        }
        return pace;
    }

    private Route53Client open() {
        String region = account.homeRegion();
        Region partition = region.startsWith("cn-")
                ? Region.AWS_CN_GLOBAL
                : region.startsWith("us-gov-") ? Region.AWS_US_GOV_GLOBAL : Region.AWS_GLOBAL;
        return account.open(Route53Client.builder(), partition, account.credentialsProvider());
    }
}
