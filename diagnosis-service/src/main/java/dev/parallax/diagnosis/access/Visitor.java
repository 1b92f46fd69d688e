package dev.parallax.diagnosis.access;

import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** Who makes the current request, for routes and, as {@code inject:visitor}, for templates. It enforces nothing. */
@Named("visitor")
@RequestScoped
public class Visitor {
    private static final Caller STRANGER = new Caller(null, AccessLevel.NONE, Caller.Proof.LOOPBACK);

    private final RoutingContext request;

    Visitor(RoutingContext request) {
        this.request = request;
    }

    /** That of the OIDC user or of the token; null if there is none. */
    public @Nullable String name() {
        return caller().name();
    }

    public boolean mayWrite() {
        return caller().level().includes(AccessLevel.WRITE);
    }

    /** Whether there is a session that {@code POST /sign-out} would end. */
    public boolean signedIn() {
        return caller().proof() == Caller.Proof.COOKIE;
    }

    private Caller caller() {
        return request.get(Caller.KEY, STRANGER);
    }
}
