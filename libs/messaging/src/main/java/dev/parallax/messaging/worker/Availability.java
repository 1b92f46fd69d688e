package dev.parallax.messaging.worker;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import org.jboss.logging.Logger;

/** Whether a server answers. The log gets a line when an outage begins, and one when it ends. */
public final class Availability {
    private static final Logger LOG = Logger.getLogger(Availability.class);

    private final String server;
    private final Stopwatch outage = Stopwatch.createUnstarted();
    private boolean up;

    public Availability(String server) {
        this.server = server;
    }

    public synchronized void failed(Throwable failure) {
        up = false;
        if (!outage.isRunning()) {
            outage.start();
            LOG.warnf("%s is unavailable, and is tried until it is back: %s", server, Throwables.getRootCause(failure));
        }
    }

    public synchronized void answered() {
        up = true;
        if (outage.isRunning()) {
            LOG.infof("%s is back after %d s", server, outage.elapsed().toSeconds());
            outage.reset();
        }
    }

    /** As a gauge: 1 or 0. */
    public synchronized double level() {
        return up ? 1 : 0;
    }
}
