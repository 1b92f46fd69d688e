package dev.parallax.messaging.worker;

import com.google.common.base.Throwables;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import org.apache.kafka.common.errors.RetriableException;

/** An outage of Kafka or PostgreSQL is logged once for the whole service, so what it holds up need not log it again. */
public final class Outages {
    private Outages() {}

    /** Whether the failure says no more than that a server is away. A slow query's timeout says more. */
    public static boolean explain(Throwable failure) {
        return !(Throwables.getRootCause(failure) instanceof SocketTimeoutException)
                && Throwables.getCausalChain(failure).stream()
                        .anyMatch(cause -> cause instanceof RetriableException
                                || (cause instanceof SQLException sql && isAboutTheConnection(sql)));
    }

    /** PostgreSQL's class 08 is "connection exception", and 57P01 to 57P03 are a server that stops or starts. */
    private static boolean isAboutTheConnection(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("08...|57P0[123]");
    }
}
