package dev.parallax.probe.aws;

import com.google.common.base.Strings;
import dev.parallax.probe.provider.Unreadable;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Says what a failed call means to the user. */
final class Failures {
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

    private Failures() {}

    static Unreadable of(String permission, AwsServiceException e) {
        return of(
                permission,
                e.statusCode(),
                e.awsErrorDetails() == null
                        ? ""
                        : Strings.nullToEmpty(e.awsErrorDetails().errorCode()));
    }

    static Unreadable of(String permission, int status, String code) {
        if (THROTTLED.contains(code) || status == 429) {
            return Unreadable.passing(
                    permission + " is throttled: something is using up the account's request quota", null);
        }
        if (BAD_CREDENTIALS.contains(code)) {
            return new Unreadable("AWS rejects the probe's credentials (" + code + ")");
        }
        if (code.startsWith("AccessDenied") || code.equals("UnauthorizedOperation") || status == 403) {
            return new Unreadable("access denied: the probe's role lacks " + permission);
        }
        String reason = permission + " failed with " + (code.isEmpty() ? "HTTP " + status : code);
        return status >= 500 ? Unreadable.passing(reason, null) : new Unreadable(reason);
    }

    static Unreadable noAnswer(String permission, Exception e) {
        return Unreadable.passing(permission + " got no answer: " + message(e), e);
    }

    static Unreadable incomplete(String permission) {
        return new Unreadable(permission + " gave an incomplete reply");
    }

    static String message(Exception e) {
        return String.valueOf(e.getMessage()).replaceFirst(" \\(SDK Attempt.*", "");
    }
}
