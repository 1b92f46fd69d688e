package dev.parallax.collectors.aws;

import com.google.common.base.Strings;
import dev.parallax.collectors.provider.UnreadableApiException;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Says what a failed call means to the user. */
final class AwsErrors {
    private static final Set<String> THROTTLED =
            Set.of("Throttling", "ThrottlingException", "RequestLimitExceeded", "PriorRequestNotComplete");
    private static final Set<String> BAD_CREDENTIALS = Set.of(
            "AuthFailure",
            "ExpiredToken",
            "ExpiredTokenException",
            "InvalidClientTokenId",
            "InvalidSignatureException",
            "SignatureDoesNotMatch",
            "UnrecognizedClientException");

    private AwsErrors() {}

    static UnreadableApiException of(String permission, AwsServiceException e) {
        return of(
                permission,
                e.statusCode(),
                e.awsErrorDetails() == null
                        ? ""
                        : Strings.nullToEmpty(e.awsErrorDetails().errorCode()));
    }

    static UnreadableApiException of(String permission, int status, String code) {
        if (THROTTLED.contains(code) || status == 429) {
            return UnreadableApiException.passing(
                    permission + " is throttled: something is using up the account's request quota", null);
        }
        if (BAD_CREDENTIALS.contains(code)) {
            return new UnreadableApiException("AWS rejects the probe's credentials (" + code + ")");
        }
        if (code.startsWith("AccessDenied") || code.equals("UnauthorizedOperation") || status == 403) {
            return new UnreadableApiException("access denied: the probe's role lacks " + permission
                    + (permission.endsWith(":ListResolverRuleAssociations")
                            ? ", or ec2:DescribeVpcs, on which that depends"
                            : ""));
        }
        String reason = permission + " failed with " + (code.isEmpty() ? "HTTP " + status : code);
        return status >= 500 ? UnreadableApiException.passing(reason, null) : new UnreadableApiException(reason);
    }

    static UnreadableApiException noAnswer(String permission, Exception e) {
        return UnreadableApiException.passing(permission + " got no answer: " + message(e), e);
    }

    static UnreadableApiException incomplete(String permission) {
        return new UnreadableApiException(permission + " gave an incomplete reply");
    }

    static String message(Exception e) {
        return String.valueOf(e.getMessage()).replaceFirst(" \\(SDK Attempt.*", "");
    }
}
