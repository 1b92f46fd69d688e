package dev.parallax.messaging.worker;

import com.google.common.base.Throwables;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** Logs when something that is retried begins to fail and when it works again, rather than every attempt. */
public final class Outage {
    private final Logger log;
    private final String activity;
    private final AtomicBoolean failing = new AtomicBoolean();

    public Outage(Logger log, String activity) {
        this.log = log;
        this.activity = activity;
    }

    public void failed(Throwable failure) {
        if (!Outages.explain(failure) && !failing.getAndSet(true)) {
            log.warnf("%s failed, and is tried until it works: %s", activity, Throwables.getRootCause(failure));
        }
    }

    public void over() {
        if (failing.getAndSet(false)) {
            log.infof("%s works again", activity);
        }
    }
}
