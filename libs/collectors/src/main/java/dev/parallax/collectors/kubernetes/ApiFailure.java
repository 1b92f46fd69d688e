package dev.parallax.collectors.kubernetes;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Why the API gave no answer, in words for a blind spot. */
final class ApiFailure extends RuntimeException {
    static final int NO_REPLY = 0;
    static final int UNAUTHORIZED = 401;
    static final int FORBIDDEN = 403;
    static final int NOT_FOUND = 404;
    static final int GONE = 410;
    /** A reply that is late or makes no sense, which says nothing of other requests. */
    static final int UNUSABLE = -1;

    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;

    ApiFailure(int status, String reason) {
        super(reason);
        this.status = status;
        this.reason = reason;
    }

    static ApiFailure of(Throwable thrown) {
        return Throwables.getCausalChain(thrown).stream()
                .filter(ApiFailure.class::isInstance)
                .map(ApiFailure.class::cast)
                .findFirst()
                .orElseGet(() -> new ApiFailure(
                        UNUSABLE, "the API server's reply cannot be read: " + LogLines.safe(words(thrown))));
    }

    /** The first line of the innermost message. */
    static String words(Throwable thrown) {
        List<Throwable> chain = Throwables.getCausalChain(thrown);
        if (chain.stream()
                .anyMatch(cause -> cause instanceof TimeoutException || cause instanceof HttpTimeoutException)) {
            return "no reply in time";
        }
        if (chain.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
            return "its name does not resolve";
        }
        return Lists.reverse(chain).stream()
                .filter(cause -> !(cause instanceof CompletionException || cause instanceof ExecutionException))
                .flatMap(
                        cause -> Strings.nullToEmpty(cause.getMessage()).lines().limit(1))
                .findFirst()
                .orElse("the connection failed");
    }

    int status() {
        return status;
    }

    String reason() {
        return reason;
    }

    /** Whether nothing at all can be read. */
    boolean isTotal() {
        return status == NO_REPLY || status == UNAUTHORIZED;
    }
}
