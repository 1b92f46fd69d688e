package dev.parallax.e2e.faults;

import dev.parallax.e2e.Inbox;
import java.io.IOException;
import java.util.List;
import javax.net.ssl.SSLContext;

/** Webhooks over HTTPS, reached by name. Only {@link #audit} gets every alert. */
final class Receivers implements AutoCloseable {
    static final String HOST = "hooks.parallax.test";
    static final String SPARE_HOST = "spare.parallax.test";

    static final String HEARTBEAT_HOST = "switch.parallax.test";

    /** The certificate does not name it. */
    static final String IMPOSTOR_HOST = "impostor.parallax.test";

    final Inbox audit;
    final Inbox busy;
    final Inbox failing;
    final Inbox mute;
    final Inbox spare;
    final Inbox impostor;
    final Inbox heartbeat;

    Receivers(SSLContext keys) throws IOException {
        audit = Inbox.secure(HOST, keys);
        busy = Inbox.secure(HOST, keys);
        failing = Inbox.secure(HOST, keys);
        mute = Inbox.secure(HOST, keys);
        spare = Inbox.secure(SPARE_HOST, keys);
        impostor = Inbox.secure(IMPOSTOR_HOST, keys);
        heartbeat = Inbox.secure(HEARTBEAT_HOST, keys);
    }

    String configuration() {
        return """
                receivers:
                  - {name: audit, type: webhook, url: '%s'}
                  - {name: busy, type: webhook, url: '%s'}
                  - {name: failing, type: webhook, url: '%s'}
                  - {name: mute, type: webhook, url: '%s'}
                  - {name: spare, type: webhook, url: '%s'}
                  - {name: impostor, type: webhook, url: '%s'}
                routes:
                  - {receivers: [audit]}
                  - {match: {name: 'receivers-*'}, receivers: [busy, failing, mute]}
                  - {match: {name: 'resolver-during.*'}, receivers: [spare, impostor]}
                alerts: {heartbeat-url: '%s', heartbeat-every: 1s}
                """.formatted(
                audit.url(), busy.url(), failing.url(), mute.url(), spare.url(), impostor.url(), heartbeat.url());
    }

    @Override
    public void close() {
        List.of(audit, busy, failing, mute, spare, impostor, heartbeat).forEach(Inbox::close);
    }
}
